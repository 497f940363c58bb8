#include "app/gui/panels/help.h"

#include <QDesktopServices>
#include <QDockWidget>
#include <QUrl>

#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

std::string_view page_for_panel(const QWidget* focus) {
  constexpr auto pages = std::to_array<std::pair<const char*, std::string_view>>(
      {{"Fit trial", "fit"}, {"Scores", "scores"}, {"Live", "live"}, {"Timeline", "motion"}, {"Posture", "window"}});
  for (; focus != nullptr; focus = focus->parentWidget())
    for (const auto& [title, page] : pages)
      if (qobject_cast<const QDockWidget*>(focus) != nullptr && focus->windowTitle() == title) return page;
  return "";
}

std::string_view page_for_selection(const Session& session) {
  const Element& element = session.selection();
  if (element.kind == Element::Kind::check) {
    const CheckKind& kind = *session.study().checks[element.index].kind;
    if (kind.method) return "scores";
    return &kind == &reach_kind ? "reach" : "vision-and-clearance";
  }
  if (element.kind == Element::Kind::task) return "motion";
  if (element.kind == Element::Kind::volume) return "volumes";
  if (element.kind == Element::Kind::part) return "geometry";
  if (element.kind == Element::Kind::member) return "seating";
  return element == Element{} ? "index" : "window";
}

}  // namespace

void open_manual(QWidget& window, const Session& session, const Viewport& viewport) {
  std::string_view page = page_for_panel(window.focusWidget());
  if (page.empty()) page = viewport.tool_kind() == ToolKind::select ? page_for_selection(session) : "window";
  const Path file = shipped_path("manual") / (std::string(page) + ".html");
  if (std::error_code ignored; !std::filesystem::exists(file, ignored))
    show_error(&window, {text_of(file), "", "the manual was not built, since MkDocs was missing"});
  else if (!QDesktopServices::openUrl(QUrl::fromLocalFile(to_qt(text_of(file)))))
    show_error(&window, {text_of(file), "", "no browser could be started to show this"});
}

}  // namespace crewfit
