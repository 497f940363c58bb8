#pragma once

#include <QLineEdit>

#include "app/gui/session/session.h"

namespace crewfit {

/// What kind of number a field holds. Values pass in and out in the study's own units.
struct Quantity {
  enum class Kind : std::uint8_t { length, angle, mass, share, plain };

  Kind kind = Kind::plain;
  bool may_be_empty = false;  ///< Empty is NaN.
  bool is_bare = false;       ///< Shown without its unit.

  static Quantity length() { return {Kind::length}; }
  static Quantity angle() { return {Kind::angle}; }
  static Quantity mass() { return {Kind::mass}; }
  /// Shown in per cent.
  static Quantity share() { return {Kind::share}; }
  Quantity or_empty() const { return {kind, true}; }
};

std::string format_quantity(double value, Quantity quantity, Units units);

/// A bare number is in the units shown; any other may be typed after it. A comma may be the decimal mark.
Result<double> parse_quantity(std::string_view text, Quantity quantity, Units units);

/// Up and Down step the value. What cannot be read is refused through the session, and the old value comes back.
class NumberField : public QLineEdit {
 public:
  NumberField(Session& session, Quantity quantity, const std::string& name, QWidget* parent = nullptr);

  /// It leaves alone what the user is in the middle of typing.
  void show_value(double value);
  double value() const { return value_; }

  /// Floats over its parent for one entry, and then deletes itself.
  void show_once_at(const QPoint& where);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override;

  std::function<void(double)> entered;
  /// By default, the session's refusal.
  std::function<void(const std::string&)> refused;

 protected:
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void commit();
  void enter(double value);

  Session& session_;
  Quantity quantity_;
  double value_ = std::numeric_limits<double>::quiet_NaN();
  bool is_floating_ = false;
};

}  // namespace crewfit
