#include "app/gui/panels/start_page.h"

#include <QToolButton>

#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/render/qt_support.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

QToolButton* card(QString text, const QIcon& picture, const QSize& size, const std::function<void()>& action) {
  auto* const button = new QToolButton;
  button->setProperty("role", "card");
  button->setObjectName(text);
  button->setText(text.replace('&', "&&"));
  button->setIcon(picture);
  button->setIconSize(size);
  button->setToolButtonStyle(size.width() > 100 ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonTextBesideIcon);
  button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  // Deferred, because the action may delete this page.
  QObject::connect(button, &QToolButton::clicked, button, [action] { QTimer::singleShot(0, action); });
  return button;
}

/// The example studies. Each is a folder that holds a study and a picture of the same name.
std::vector<Path> examples() {
  std::vector<Path> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(examples_folder(), ignored))
    found.push_back(entry.path() / entry.path().filename().concat(".json"));
  std::ranges::sort(found);
  return found;
}

}  // namespace

Path examples_folder() { return shipped_path("examples"); }
Path example_study() { return examples_folder() / "flight_deck" / "flight_deck.json"; }

QWidget* make_start_page(const Actions& actions, const std::vector<Path>& recent,
                         const std::function<void(const Path&)>& open) {
  auto* const body = new QWidget;
  body->setMaximumWidth(900);
  auto* const column = new QVBoxLayout(body);
  column->setSpacing(10);
  column->addWidget(plain_label("Crewfit", "title"));
  column->addWidget(plain_label("Who can work in this space, who cannot, and why.", "quiet"));
  const auto add_row = [&](const QString& heading) {
    column->addWidget(plain_label(heading, "heading"));
    auto* const grid = new QGridLayout;
    for (int i = 0; i < 3; ++i) grid->setColumnStretch(i, 1);
    column->addLayout(grid);
    return [grid](QWidget* widget) { grid->addWidget(widget, grid->count() / 3, grid->count() % 3); };
  };
  const auto add_way = add_row("Begin");
  add_way(card(" New study", icon("new"), {24, 24}, trigger(actions.new_study)));
  add_way(card(" New from a CAD or mesh file…", icon("import"), {24, 24}, [&actions] {
    actions.new_study->trigger();
    actions.import->trigger();
  }));
  add_way(card(" Open a study…", icon("open"), {24, 24}, trigger(actions.open)));
  const auto add_example = add_row("Examples");
  for (const Path& file : examples())
    if (const Result<Study> study = read_study(file))
      add_example(card(to_qt(study->title), QIcon(to_qt(text_of(Path(file).replace_extension(".png")))), {264, 176},
                       [open, file] { open(file); }));
  if (!recent.empty()) {
    const auto add_recent = add_row("Recent");
    for (const Path& file : std::span(recent).first(std::min<std::size_t>(recent.size(), 6))) {
      QToolButton* const button =
          card(" " + body->fontMetrics().elidedText(to_qt(text_of(file.stem())), Qt::ElideMiddle, 220), icon("report"),
               {20, 20}, [open, file] { open(file); });
      button->setToolTip(plain_tooltip(text_of(file)));
      add_recent(button);
    }
  }
  auto* const page = new QWidget;
  page->setObjectName("start_page");
  page->setAutoFillBackground(true);
  auto* const centred = new QGridLayout(page);
  centred->addWidget(body, 1, 1);
  for (const int edge : {0, 2}) {
    centred->setRowStretch(edge, 1 + edge / 2);
    centred->setColumnStretch(edge, 1);
  }
  centred->setColumnStretch(1, 100);
  return page;
}

}  // namespace crewfit
