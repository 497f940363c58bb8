#pragma once

#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "app/gui/widgets/number_field.h"

namespace crewfit {

/// A word-wrapping label that never interprets its text as HTML. `role` picks its style in the theme.
QLabel* plain_label(const QString& text = {}, const char* role = nullptr);

/// Escapes user text for a tooltip, which Qt would otherwise interpret as HTML.
QString plain_tooltip(std::string_view text);

/// Gives `parent` a vertical layout with no margins or spacing.
QVBoxLayout* tight_column(QWidget* parent);

/// Adds a button whose object name is its text.
QPushButton* add_button(QGridLayout& grid, const QString& text, int row, int column, const std::function<void()>& run);

/// A property form whose rows are bound to values in the study. Rows read from a copy of the study, so that one
/// accessor that returns a reference can both get and set a value.
class Form : public QWidget {
 public:
  template <typename T>
  using Get = std::function<T(Study&)>;
  template <typename T>
  using Set = std::function<void(Study&, const T&)>;

  /// Rows stop reading and writing once `subject` no longer exists in the study.
  Form(Session& session, Element subject);

  void heading(const QString& text);
  void note(const Get<std::string>& get, bool is_warning = false);
  void text(const std::string& label, const Get<std::string>& get,
            const std::function<void(const std::string&)>& entered);
  NumberField* number(const std::string& label, Quantity quantity, const Get<double>& get, const Set<double>& set);
  NumberField* number(const std::string& label, Quantity quantity, const Get<double&>& value);
  /// x, y and z on one row.
  void point(const std::string& label, Quantity quantity, const std::function<double(Study&, Eigen::Index)>& get,
             const std::function<void(Study&, Eigen::Index, double)>& set);
  void point(const std::string& label, Quantity quantity, const Get<Vec3&>& value);
  /// A number with a slider. A whole drag is one undo step.
  void slider(const std::string& label, Quantity quantity, Range span, const Get<double>& get, const Set<double>& set,
              const std::string& name = "");
  void choice(const std::string& label, const std::vector<std::string>& options, const Get<std::size_t>& get,
              const std::function<Status(Study&, std::size_t)>& set);
  void flag(const std::string& label, const Get<bool>& get, const Set<bool>& set, const QString& tip = {});
  void buttons(const std::vector<std::pair<QString, std::function<void()>>>& actions);

  void refresh();

  Session& session() const { return session_; }

 private:
  void edit(const std::string& label, const std::function<void(Study&)>& change, std::uint64_t gesture = 0);
  NumberField* field(const std::string& name, Quantity quantity, const Get<double>& get, const Set<double>& set);

  Session& session_;
  Element subject_;
  QFormLayout* rows_;
  std::vector<std::function<void(Study&)>> readers_;
};

/// Makes labels for a choice, with underscores as spaces. `first`, if given, is put before them.
std::vector<std::string> options_from(std::span<const std::string_view> names, std::string_view first = {});

}  // namespace crewfit
