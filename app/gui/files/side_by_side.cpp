#include "app/gui/files/side_by_side.h"

#include <QDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QTreeWidget>

#include "app/gui/view/scene_view.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "report/wording/differences.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

class LinkedView final : public SceneView {
 public:
  LinkedView(std::shared_ptr<const StudyRun> run, const ViewState& view)
      : builder(std::move(run)), options{.units = view.units, .is_dark = view.is_dark} {}

  DrawListBuilder builder;
  ViewOptions options;
  LinkedView* other = nullptr;

 protected:
  DrawList describe() override {
    if (other != nullptr && other->camera() != camera()) other->set_camera(camera());
    return builder.describe(options, camera());
  }
};

QTreeWidget* make_differences(const std::vector<Difference>& differences, const std::array<LinkedView*, 2>& views) {
  auto* const list = new QTreeWidget;
  list->setObjectName("differences");
  list->setHeaderLabels({"Change", "Who", "Requirement", "On the left", "On the right"});
  list->setRootIsDecorated(false);
  list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  for (const Difference& one : differences) {
    auto* const row = new QTreeWidgetItem(list, {to_qt(Difference::words[index_of(one.kind)]), to_qt(one.who),
                                                 to_qt(one.what), to_qt(one.sides[0].text), to_qt(one.sides[1].text)});
    for (int column = 3; const Difference::Side& side : one.sides)
      row->setIcon(column++, side.verdict ? badge_icon(*side.verdict) : QIcon());
  }
  QObject::connect(list, &QTreeWidget::currentItemChanged, list, [=](QTreeWidgetItem* row) {
    for (std::size_t i = 0; i < views.size() && row != nullptr; ++i) {
      const Difference::Side& side = differences[static_cast<std::size_t>(list->indexOfTopLevelItem(row))].sides[i];
      std::tie(views[i]->options.member, views[i]->options.check) = std::tie(side.member, side.check);
      views[i]->refresh();
    }
  });
  return list;
}

}  // namespace

void ask_and_show_side_by_side(QWidget* window, Session& session, const Path& folder) {
  const Path file = ask_for_file(window, "The design to set beside this one", folder, "Study (*.json)");
  if (file.empty() || !wait_for_results(window, session, true)) return;
  const AssetFolders folders = session.asset_folders();
  Result<StudyRun> run = Error{};
  const auto work = [&](Progress& progress) {
    const Result<Study> study = read_study(file, folders);
    Assets assets(folders.folders);
    run = study ? run_study(*study, assets, &progress) : study.error();
  };
  if (!run_with_progress(window, "Running the other design", work)) return;
  if (!run) {
    show_error(window, run.error());
    return;
  }
  const std::vector<Difference> differences = differences_between(*run, session.run(), session.view.units);
  const std::array views{new LinkedView(std::make_shared<const StudyRun>(std::move(*run)), session.view),
                         new LinkedView(session.builder().shared_run(), session.view)};
  auto* const dialog = new QDialog(window);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setObjectName("side_by_side");
  dialog->setWindowTitle("Side by side");
  dialog->resize(1200, 680);
  auto* const grid = new QGridLayout(dialog);
  grid->addWidget(plain_label(to_qt(text_of(file.filename())), "heading"), 0, 0);
  grid->addWidget(plain_label("This study", "heading"), 0, 1);
  for (std::size_t i = 0; i < views.size(); ++i) {
    views[i]->setObjectName(i == 0 ? "left" : "right");
    views[i]->other = views[1 - i];
    grid->addWidget(views[i], 1, static_cast<int>(i));
  }
  grid->addWidget(plain_label(to_qt(differences_text(differences))), 2, 0, 1, 2);
  grid->addWidget(make_differences(differences, views), 3, 0, 1, 2);
  grid->setRowStretch(1, 3);
  grid->setRowStretch(3, 1);
  views[1]->set_camera(views[1]->builder.camera_for(views[1]->options, Viewpoint::oblique, 1.3));
  views[0]->refresh();
  dialog->show();
}

}  // namespace crewfit
