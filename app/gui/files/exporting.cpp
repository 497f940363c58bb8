#include "app/gui/files/exporting.h"

#include "app/gui/view/session_showing.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/photographer.h"
#include "study/output/exports.h"
#include "study/output/results.h"

namespace crewfit {

void ask_and_export(QWidget* window, Session& session, const Path& folder) {
  if (!session.run().compiled.gaps.empty()) {
    session.refuse("Nothing is exported while part of the scene is missing.");
    return;
  }
  const Path file = ask_where_to_save(window, "Export", folder / "report",
                                      "Report (*.html);;Meshes (*.obj);;Joint table (*.csv);;Results (*.json)");
  if (file.empty() || !wait_for_answer(window, session, true)) return;
  const std::shared_ptr<const StudyRun> run = session.stage().shared_run();
  const Frame frame = frame_showing(*run, shown_check(session));
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  const Units units = session.view.units;
  const std::string extension = extension_of(file);
  std::error_code ignored;
  std::optional<Error> trouble;
  if (std::filesystem::equivalent(file, session.study().file, ignored))
    trouble = Error{text_of(file), "", "this is the study itself"};
  const auto bytes = [&](Progress& progress) -> Result<std::string> {
    if (extension == ".obj") return format_obj(*run, frame);
    if (extension == ".csv") return format_joint_table(run->world(), frame);
    if (extension == ".json") return format_results(*run);
    if (extension != ".html") return Error{text_of(file), "", "the name must end in .html, .obj, .csv or .json"};
    Stage stage(run);
    Photographer photographer(surface);
    return illustrated_report(stage, units, photographer, trouble, &progress);
  };
  const auto write = [&](Progress& progress) {
    const Result<std::string> made = bytes(progress);
    if (progress.is_cancelled()) return;
    if (const Status written = made ? write_file(file, *made) : made.error(); !written) trouble = written.error();
  };
  if (!trouble && !run_long(window, "Exporting", write)) return;
  if (trouble) show_error(window, *trouble);
}

void ask_and_save_screenshot(QWidget* window, Viewport& viewport, const Path& folder) {
  const Path file = ask_where_to_save(window, "Save a picture of this view", folder / "view", "Picture (*.png)");
  if (file.empty()) return;
  const Status written = extension_of(file) == ".png" ? write_file(file, png_bytes(viewport.screenshot()))
                                                      : Error{text_of(file), "", "the name must end in .png"};
  if (!written) show_error(window, written.error());
}

}  // namespace crewfit
