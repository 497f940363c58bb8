#include "app/gui/widgets/theme.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

namespace crewfit {
namespace {

struct ThemeColour {
  const char* name;
  const char* light;
  const char* dark;
};

constexpr auto theme_colours = std::to_array<ThemeColour>({{"$window", "#f6f7f9", "#2b2f37"},
                                                           {"$base", "#ffffff", "#22252c"},
                                                           {"$button", "#fbfcfd", "#3a404b"},
                                                           {"$text", "#1d2530", "#e6eaf0"},
                                                           {"$quiet", "#5b6675", "#a0a9b8"},
                                                           {"$faint", "#a9b1bd", "#69717f"},
                                                           {"$line", "#d9dee5", "#181a1f"},
                                                           {"$hover", "#e7ebf1", "#3a404b"},
                                                           {"$chosen", "#d5e5fb", "#2f4d78"},
                                                           {"$accent", "#2173d9", "#5a9cf0"},
                                                           {"$bad", "#b3261e", "#ff9088"},
                                                           {"$refusal", "#fde3e1", "#5a2a28"},
                                                           {"$caution", "#fff3cd", "#51441c"}});

constexpr const char* style_sheet = R"(
QMainWindow::separator { background: $line; width: 1px; height: 1px }
QMenuBar, QStatusBar { background: $window } QStatusBar { border-top: 1px solid $line } QStatusBar::item { border: 0 }
QMenuBar::item:selected { background: $chosen }
QToolBar { background: $window; border: 0; border-bottom: 1px solid $line; padding: 2px 6px; spacing: 1px }
QToolBar::separator { background: $faint; width: 1px; margin: 7px 6px }
QToolButton { border: 0; border-radius: 5px; padding: 3px } QToolButton:hover { background: $hover }
QToolButton:checked, QToolButton:pressed { background: $chosen } QToolButton::menu-indicator { image: none }
QToolButton[role=card] { background: $base; border: 1px solid $line; border-radius: 8px; padding: 8px }
QToolButton[role=card]:hover, QToolButton[role=card]:focus { border-color: $accent }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0 }
QCheckBox::indicator:unchecked, QListView::indicator:unchecked {
  background: $base; border: 1px solid $faint; border-radius: 2px; width: 12px; height: 12px }
QDockWidget { font-weight: 600 } QDockWidget::title { background: $window; padding: 6px 10px }
QTreeView, QScrollArea { border: 0 } QTreeView::item { padding: 2px 0 }
QTreeView { outline: 0; selection-background-color: $chosen; selection-color: $text }
QHeaderView::section { background: $base; color: $quiet; border: 0; border-bottom: 1px solid $line; padding: 3px 5px }
QMainWindow > QTabBar::tab { background: $window; color: $quiet; padding: 6px 8px; border-bottom: 2px solid $window }
QMainWindow > QTabBar::tab:selected { color: $text; border-color: $accent; font-weight: 600 }
QLabel[role=heading] { color: $accent; font-weight: 600; padding-top: 5px }
QLabel[role=quiet] { color: $quiet } QLabel[role=warning] { color: $bad }
QLabel[role=title] { font-size: 24pt; font-weight: 600 }
QFrame[role=refusal] { background: $refusal } QFrame[role=caution] { background: $caution }
QFrame[role=news] { background: $chosen }
)";

}  // namespace

void apply_theme(bool is_dark) {
  const auto shade = [&](std::string_view name) {
    const ThemeColour& found =
        *std::ranges::find(theme_colours, name, [](const ThemeColour& each) { return std::string_view(each.name); });
    return QColor(is_dark ? found.dark : found.light);
  };
  QPalette palette(shade("$button"), shade("$window"));
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, shade("$text"));
    palette.setColor(QPalette::Disabled, role, shade("$faint"));
  }
  for (const QPalette::ColorRole role : {QPalette::Base, QPalette::ToolTipBase}) palette.setColor(role, shade("$base"));
  for (const QPalette::ColorRole role : {QPalette::Highlight, QPalette::Link}) palette.setColor(role, shade("$accent"));
  palette.setColor(QPalette::AlternateBase, shade("$window"));
  palette.setColor(QPalette::HighlightedText, shade("$base"));
  palette.setColor(QPalette::PlaceholderText, shade("$quiet"));
  QString sheet = style_sheet;
  for (const ThemeColour& each : theme_colours) sheet.replace(each.name, is_dark ? each.dark : each.light);
  QApplication::setStyle("Fusion");
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
  qApp->setStyleSheet(sheet);
}

}  // namespace crewfit
