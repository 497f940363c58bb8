#include "app/gui/widgets/number_field.h"

#include <fmt/format.h>

#include <QKeyEvent>
#include <QMenu>

#include "app/render/qt_support.h"
#include "core/base/text.h"
#include "core/io/json.h"

namespace crewfit {
namespace {

std::optional<double> size_of_unit(const std::string& unit, Quantity quantity) {
  if (quantity.kind == Quantity::Kind::length) return unit == "\"" ? metres_per(Units::inches) : metres_per(unit);
  if (quantity.kind == Quantity::Kind::angle && unit.starts_with("deg")) return radians(1);
  if (quantity.kind == Quantity::Kind::mass && unit == "kg") return 1.0;
  if (quantity.kind == Quantity::Kind::mass && unit.starts_with("lb")) return kilograms_per_pound;
  return std::nullopt;
}

}  // namespace

DisplayUnit display_unit_for(Quantity quantity, Units units) {
  const bool in_inches = units == Units::inches;
  const std::array<DisplayUnit, 5> ways{
      {in_inches ? DisplayUnit{" in", metres_per(units), 2, 0.25} : DisplayUnit{" mm", metres_per(units), 1, 5},
       {"°", radians(1)},
       in_inches ? DisplayUnit{" lb", kilograms_per_pound} : DisplayUnit{" kg"},
       {" %", 0.01, 1, 5},
       {"", 1.0, 2}}};
  return ways[index_of(quantity.kind)];
}

std::string format_quantity(double value, Quantity quantity, Units units) {
  const DisplayUnit shown = display_unit_for(quantity, units);
  return std::isnan(value) ? ""
                           : fmt::format("{}{}", rounded(value / shown.size, shown.places) + 0.0,
                                         quantity.is_bare ? "" : shown.suffix);
}

Result<double> parse_quantity(std::string_view text, Quantity quantity, Units units) {
  text = trimmed(text);
  if (text.empty() && quantity.may_be_empty) return std::numeric_limits<double>::quiet_NaN();
  const std::size_t end = text.find_last_of("0123456789.,") + 1;
  std::string digits(text.substr(0, end));
  if (digits.starts_with("−")) digits.replace(0, std::string_view("−").size(), "-");
  const std::size_t comma = digits.find(',');
  const bool may_be_thousands = comma != std::string::npos && digits.size() == comma + 4 &&
                                parse_number(digits.substr(0, comma)).value_or(0) != 0;
  if (may_be_thousands)
    return Error{.what = fmt::format("\"{}\" could be read two ways; leave out the comma, or use a point", text)};
  std::ranges::replace(digits, ',', '.');
  const std::optional<double> number = parse_number(digits);
  if (!number) return Error{.what = fmt::format("\"{}\" is not a number", text)};
  const DisplayUnit shown = display_unit_for(quantity, units);
  const std::string unit = lower_case(trimmed(text.substr(end)));
  const std::optional<double> size =
      unit.empty() || unit == trimmed(shown.suffix) ? shown.size : size_of_unit(unit, quantity);
  if (!size) return Error{.what = fmt::format("\"{}\" is not a unit for this", unit)};
  if (std::abs(*number * *size) > 1e9) return Error{.what = fmt::format("\"{}\" is too large", text)};
  return *number * *size;
}

NumberField::NumberField(Session& session, Quantity quantity, const std::string& name, QWidget* parent)
    : QLineEdit(parent),
      refused([&session](const std::string& why) { session.refuse(why); }),
      session_(session),
      quantity_(quantity) {
  setObjectName(to_qt(name));
  setAccessibleName(to_qt(name));
  setAlignment(Qt::AlignRight);
  connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

void NumberField::show_value(double value) {
  value_ = value;
  QString shown = to_qt(format_quantity(value, quantity_, session_.view.units));
  // If the number does not fit, drop its decimals so that its sign and leading digits stay visible.
  if (const auto places = shown.indexOf('.');
      places > 0 && quantity_.is_bare && fontMetrics().horizontalAdvance(shown) > width() - 8)
    shown = QString::number(shown.toDouble(), 'f', 0);
  if (isModified() || shown == text()) return;
  setText(shown);
  setCursorPosition(0);
}

void NumberField::resizeEvent(QResizeEvent* event) {
  QLineEdit::resizeEvent(event);
  show_value(value_);
}

void NumberField::show_once_at(const QPoint& where) {
  is_floating_ = true;
  setPlaceholderText(objectName());
  setGeometry(
      {QPoint(std::min(where.x(), parentWidget()->width() - 130), std::min(where.y(), parentWidget()->height() - 30)),
       QSize(124, sizeHint().height())});
  show();
  setFocus();
}

QSize NumberField::sizeHint() const {
  return {fontMetrics().horizontalAdvance("-0000.0 mm") + 8, QLineEdit::sizeHint().height()};
}
QSize NumberField::minimumSizeHint() const { return {44, sizeHint().height()}; }

void NumberField::contextMenuEvent(QContextMenuEvent* event) {
  QMenu* const menu = createStandardContextMenu();
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (sweep_asked) {
    menu->addSeparator();
    // Queued, since a form may be rebuilt, and this field deleted, while the dialog is open.
    connect(menu->addAction("S&weep this value…"), &QAction::triggered, window(), sweep_asked, Qt::QueuedConnection);
  }
  menu->popup(event->globalPos());
}

void NumberField::enter(double value) {
  setModified(false);
  show_value(value);
  if (entered) entered(value);
}

void NumberField::commit() {
  if (!isModified()) return;
  const Result<double> typed = parse_quantity(text().toStdString(), quantity_, session_.view.units);
  setModified(false);
  if (typed) {
    enter(*typed);
    return;
  }
  show_value(value_);
  refused(objectName().toStdString() + ": " + typed.error().what);
}

bool NumberField::event(QEvent* event) {
  const bool is_escape =
      event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
  if (is_escape && (is_floating_ || isModified())) event->accept();
  // If nothing has been typed, let Undo and Redo apply to the study.
  if (event->type() == QEvent::ShortcutOverride && !isModified())
    if (const auto* const key = static_cast<QKeyEvent*>(event);
        key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
      return true;
  if (event->type() == QEvent::FocusOut && is_floating_) deleteLater();
  if (event->type() == QEvent::FocusOut) setCursorPosition(0);
  return QLineEdit::event(event);
}

void NumberField::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Up || key == Qt::Key_Down) {
    const DisplayUnit shown = display_unit_for(quantity_, session_.view.units);
    commit();
    if (!std::isnan(value_)) enter(value_ + (key == Qt::Key_Up ? 1 : -1) * shown.step * shown.size);
  } else if (key == Qt::Key_Escape && isModified()) {
    setModified(false);
    show_value(value_);
  } else {
    QLineEdit::keyPressEvent(event);
  }
  if (is_floating_ && (key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter))
    parentWidget()->setFocus();
}

}  // namespace crewfit
