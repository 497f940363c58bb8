#include "app/gui/widgets/form.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QWheelEvent>

#include "app/gui/widgets/sweep_dialog.h"
#include "app/render/qt_support.h"
#include "report/pages/templates.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

/// Ignores the mouse wheel, so that scrolling a form does not change the widget under the pointer.
template <typename Widget>
struct WithoutWheel final : Widget {
  using Widget::Widget;
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

QLabel* plain_label(const QString& text, const char* role) {
  auto* const label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  if (role) label->setProperty("role", role);
  return label;
}

QString plain_tooltip(std::string_view text) {
  return text.empty() ? QString() : to_qt(render_template("tooltip.html", Json::object({{"text", text}})));
}

QVBoxLayout* tight_column(QWidget* parent) {
  auto* const column = new QVBoxLayout(parent);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  return column;
}

QPushButton* add_button(QGridLayout& grid, const QString& text, int row, int column, const std::function<void()>& run) {
  auto* const button = new QPushButton(text);
  button->setObjectName(text);
  QObject::connect(button, &QPushButton::clicked, button, run);
  grid.addWidget(button, row, column);
  return button;
}

std::vector<std::string> options_from(std::span<const std::string_view> names, std::string_view first) {
  std::vector<std::string> options;
  if (!first.empty()) options.emplace_back(first);
  std::ranges::transform(names, std::back_inserter(options), spaced);
  return options;
}

Form::Form(Session& session, Element subject)
    : session_(session), subject_(std::move(subject)), rows_(new QFormLayout(this)) {
  rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  rows_->setContentsMargins(10, 8, 10, 8);
  rows_->setVerticalSpacing(5);
}

void Form::edit(const std::string& label, const std::function<void(Study&)>& change, std::uint64_t gesture) {
  if (exists(session_.study(), subject_)) session_.edit(label, change, gesture);
}

void Form::refresh() {
  if (!exists(session_.study(), subject_)) return;
  Study copy = session_.study();
  for (const auto& read : readers_) read(copy);
}

void Form::heading(const QString& text) { rows_->addRow(plain_label(text, "heading")); }

void Form::note(const Get<std::string>& get, bool is_warning) {
  QLabel* const label = plain_label({}, is_warning ? "warning" : "quiet");
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  rows_->addRow(label);
  readers_.emplace_back([this, label, get](Study& study) {
    label->setText(to_qt(get(study)));
    rows_->setRowVisible(label, !label->text().isEmpty());
  });
}

void Form::text(const std::string& label, const Get<std::string>& get,
                const std::function<void(const std::string&)>& entered) {
  auto* const line = new QLineEdit;
  line->setObjectName(to_qt(label));
  rows_->addRow(to_qt(label), line);
  connect(line, &QLineEdit::editingFinished, this, [this, line, entered] {
    if (!line->isModified() || !exists(session_.study(), subject_)) return;
    line->setModified(false);
    entered(line->text().trimmed().toStdString());
  });
  readers_.emplace_back([line, get](Study& study) {
    const QString text = to_qt(get(study));
    if (line->isModified() || text == line->text()) return;
    line->setText(text);
    line->setCursorPosition(0);
  });
}

NumberField* Form::field(const std::string& name, Quantity quantity, const Get<double>& get, const Set<double>& set) {
  auto* const made = new NumberField(session_, quantity, name);
  made->entered = [this, name, set](double value) { edit(name, [&](Study& study) { set(study, value); }); };
  made->sweep_asked = [&session = session_, subject = subject_, name, quantity, get, set] {
    Study study = session.study();
    if (exists(study, subject)) ask_to_sweep(QApplication::activeWindow(), session, name, quantity, get(study), set);
  };
  readers_.emplace_back([made, get](Study& study) { made->show_value(get(study)); });
  return made;
}

NumberField* Form::number(const std::string& label, Quantity quantity, const Get<double>& get, const Set<double>& set) {
  NumberField* const made = field(label, quantity, get, set);
  rows_->addRow(to_qt(label), made);
  return made;
}

NumberField* Form::number(const std::string& label, Quantity quantity, const Get<double&>& value) {
  return number(label, quantity, value, [value](Study& study, double typed) { value(study) = typed; });
}

void Form::point(const std::string& label, Quantity quantity, const std::function<double(Study&, Eigen::Index)>& get,
                 const std::function<void(Study&, Eigen::Index, double)>& set) {
  auto* const title = new QLabel(to_qt(label));
  auto* const row = new QHBoxLayout;
  row->setSpacing(3);
  // Three lengths leave no room for their units, so the unit goes in the row's label.
  quantity.is_bare = quantity.kind == Quantity::Kind::length;
  for (Eigen::Index axis = 0; axis < 3; ++axis) {
    const std::string name = label + " " + "xyz"[axis];
    NumberField* const made = field(
        name, quantity, [get, axis](Study& study) { return get(study, axis); },
        [set, axis](Study& study, double typed) { set(study, axis, typed); });
    made->setToolTip(to_qt(name));
    row->addWidget(made, 1);
  }
  rows_->addRow(title, row);
  if (quantity.is_bare)
    readers_.emplace_back([this, title, label](Study&) {
      title->setText(to_qt(label + ", ") + to_qt(units_names[index_of(session_.view.units)]));
    });
}

void Form::point(const std::string& label, Quantity quantity, const Get<Vec3&>& value) {
  point(
      label, quantity, [value](Study& study, Eigen::Index axis) { return value(study)[axis]; },
      [value](Study& study, Eigen::Index axis, double typed) { value(study)[axis] = typed; });
}

void Form::slider(const std::string& label, Quantity quantity, Range span, const Get<double>& get,
                  const Set<double>& set, const std::string& name) {
  const std::string full_name = name.empty() ? label : name;
  const double step = std::array{0.001, radians(1), 1.0, 0.01, 1.0}[index_of(quantity.kind)];
  const auto notch = [step](double value) { return static_cast<int>(std::lround(value / step)); };
  auto* const bar = new WithoutWheel<QSlider>(Qt::Horizontal);
  bar->setObjectName(to_qt(full_name + " slider"));
  bar->setRange(notch(span.low), notch(span.high));
  auto* const row = new QHBoxLayout;
  row->addWidget(bar, 1);
  NumberField* const number_field = field(full_name, quantity, get, set);
  number_field->setFixedWidth(number_field->sizeHint().width() - 12);
  row->addWidget(number_field);
  rows_->addRow(to_qt(label), row);
  const auto gesture = std::make_shared<std::uint64_t>();
  connect(bar, &QSlider::sliderPressed, this, [this, gesture] { *gesture = session_.new_gesture(); });
  connect(bar, &QSlider::sliderReleased, this, [this] { session_.notify(); });
  connect(bar, &QSlider::valueChanged, this, [=, this](int value) {
    edit(full_name, [&](Study& study) { set(study, span.clamp(value * step)); }, bar->isSliderDown() ? *gesture : 0);
  });
  readers_.emplace_back([bar, get, notch](Study& study) {
    const QSignalBlocker quiet(bar);
    if (const double value = get(study); !bar->isSliderDown() && !std::isnan(value)) bar->setValue(notch(value));
  });
}

void Form::choice(const std::string& label, const std::vector<std::string>& options, const Get<std::size_t>& get,
                  const std::function<Status(Study&, std::size_t)>& set) {
  auto* const box = new WithoutWheel<QComboBox>;
  box->setObjectName(to_qt(label));
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  for (const std::string& option : options) box->addItem(to_qt(option));
  rows_->addRow(to_qt(label), box);
  connect(box, &QComboBox::activated, this, [this, label, set](int index) {
    if (exists(session_.study(), subject_))
      session_.try_edit(label, [&](Study& study) { return set(study, static_cast<std::size_t>(index)); });
  });
  readers_.emplace_back([box, get](Study& study) { box->setCurrentIndex(static_cast<int>(get(study))); });
}

void Form::flag(const std::string& label, const Get<bool>& get, const Set<bool>& set, const QString& tip) {
  auto* const box = new QCheckBox(to_qt(label).replace('&', "&&"));
  box->setObjectName(to_qt(label));
  box->setToolTip(tip);
  rows_->addRow(box);
  connect(box, &QCheckBox::clicked, this,
          [this, label, set](bool on) { edit(label, [&](Study& study) { set(study, on); }); });
  readers_.emplace_back([box, get](Study& study) { box->setChecked(get(study)); });
}

void Form::buttons(const std::vector<std::pair<QString, std::function<void()>>>& actions) {
  auto* const row = new QHBoxLayout;
  for (const auto& [label, action] : actions) {
    auto* const button = new QPushButton(label);
    button->setObjectName(label);
    button->setMinimumWidth(48);
    row->addWidget(button);
    // Deferred, with a copy of the action: it may open a dialog, during which the form may be rebuilt.
    connect(button, &QPushButton::clicked, this, [this, action] { QTimer::singleShot(0, &session_, action); });
  }
  rows_->addRow(row);
}

}  // namespace crewfit
