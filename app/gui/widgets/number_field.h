#pragma once

#include <QLineEdit>

#include "app/gui/session/session.h"

namespace crewfit {

/// The kind of number that a field holds. Values pass in and out in metres, radians, kilograms or fractions.
struct Quantity {
  enum class Kind : std::uint8_t { length, angle, mass, share, plain };

  Kind kind = Kind::plain;
  bool may_be_empty = false;  ///< An empty field has the value NaN.
  bool is_bare = false;       ///< Shown without its unit.

  static Quantity length() { return {Kind::length}; }
  static Quantity angle() { return {Kind::angle}; }
  static Quantity mass() { return {Kind::mass}; }
  /// Shown in per cent.
  static Quantity share() { return {Kind::share}; }
  Quantity or_empty() const { return {kind, true}; }
};

struct DisplayUnit {
  std::string_view suffix;
  double size = 1.0;  ///< The size of one display unit, in the study's units.
  int places = 1;
  double step = 1.0;
};

DisplayUnit display_unit_for(Quantity quantity, Units units);

std::string format_quantity(double value, Quantity quantity, Units units);

/// Parses a number with an optional unit, which defaults to the display unit. A comma may be the decimal mark.
Result<double> parse_quantity(std::string_view text, Quantity quantity, Units units);

/// A line edit for a quantity. Up and Down step it. Invalid text is reported, and the old value is restored.
class NumberField : public QLineEdit {
 public:
  NumberField(Session& session, Quantity quantity, const std::string& name, QWidget* parent = nullptr);

  /// Sets the value, without overwriting text that the user is typing.
  void show_value(double value);
  double value() const { return value_; }

  /// Floats over its parent for one entry, and then deletes itself.
  void show_once_at(const QPoint& where);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override;

  std::function<void(double)> entered;
  /// If set, the context menu offers a sweep of this number.
  std::function<void()> sweep_asked;
  /// Called with the reason when text is rejected. The default is `Session::refuse`.
  std::function<void(const std::string&)> refused;

 protected:
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void commit();
  void enter(double value);

  Session& session_;
  Quantity quantity_;
  double value_ = std::numeric_limits<double>::quiet_NaN();
  bool is_floating_ = false;
};

}  // namespace crewfit
