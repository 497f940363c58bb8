#include "app/gui/dialogs/survey_files.h"

#include <fmt/format.h>

#include "app/gui/widgets/prompts.h"
#include "kinematics/anthropometry/map_proposal.h"

namespace crewfit {

Path ask_for_survey(QWidget* parent, const QString& title, const Path& folder) {
  Path file = ask_for_file(parent, title, folder, "Surveys (*.csv *.tsv *.txt *.tab *.xlsx *.ods);;All files (*)");
  if (std::error_code ignored; file.empty() || std::filesystem::exists(column_map_file(file), ignored)) return file;
  Result<ColumnMap> map = Error{};
  if (!run_with_progress(parent, "Reading the survey", [&](Progress&) { map = propose_column_map(file); })) return {};
  if (!map || *map == ColumnMap{}) return file;
  const QMessageBox::StandardButton answer =
      ask(parent,
          fmt::format("Read the survey like this? A name does not show how a dimension was measured.\n\n{}\nYes saves "
                      "this as {}, which you can edit.",
                      describe(*map), text_of(column_map_file(file).filename())),
          QMessageBox::Yes | QMessageBox::No | QMessageBox::Cancel, QMessageBox::Yes);
  if (answer != QMessageBox::Yes) return answer == QMessageBox::No ? file : Path();
  const Status written = write_file(column_map_file(file), format_column_map(*map));
  if (!written) show_error(parent, written.error());
  return written ? file : Path();
}

}  // namespace crewfit
