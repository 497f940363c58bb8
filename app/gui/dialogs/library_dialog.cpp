#include <fmt/format.h>
#include <QListWidget>
#include <QVBoxLayout>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "report/wording/wording.h"
#include "study/document/find_file.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

constexpr std::string_view ending = ".object.json";

std::vector<std::string> library_stems() {
  std::vector<std::string> stems;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(library_folder(), ignored))
    if (const std::string name = text_of(entry.path().filename()); name.ends_with(ending))
      stems.push_back(name.substr(0, name.size() - ending.size()));
  std::ranges::sort(stems);
  return stems;
}

}  // namespace

std::string ask_for_library_object(QWidget* parent) {
  QDialog dialog(parent);
  dialog.setWindowTitle("Library");
  auto* const list = new QListWidget;
  list->setObjectName("library");
  list->setViewMode(QListView::IconMode);
  list->setMovement(QListView::Static);
  list->setResizeMode(QListView::Adjust);
  list->setIconSize({96, 96});
  list->setGridSize({116, 126});
  const std::vector<std::string> stems = library_stems();
  for (const std::string& stem : stems)
    new QListWidgetItem(QIcon(to_qt(text_of(library_folder() / path_from_text(stem + ".png")))), to_qt(spaced(stem)),
                        list);
  list->setCurrentRow(0);
  QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
  auto* const column = new QVBoxLayout(&dialog);
  column->addWidget(list);
  column->addWidget(ok_cancel_box(dialog, "Add"));
  dialog.resize(870, 600);
  return dialog.exec() == QDialog::Accepted && list->currentRow() >= 0
             ? stems[static_cast<std::size_t>(list->currentRow())]
             : "";
}

}  // namespace crewfit
