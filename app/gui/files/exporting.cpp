#include "app/gui/files/exporting.h"

#include "app/gui/view/session_view.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/output/data_files.h"
#include "app/render/output/film.h"
#include "app/render/output/offscreen_renderer.h"
#include "app/render/output/pdf.h"
#include "app/render/output/workbook.h"
#include "report/pages/templates.h"
#include "report/results/results.h"
#include "study/keys/read_study.h"

namespace crewfit {

void ask_and_export(QWidget* window, Session& session, const Viewport& viewport, const Path& folder) {
  if (!session.run().compiled.omissions.empty()) {
    session.refuse("Nothing is exported while part of the scene is missing.");
    return;
  }
  const Path file =
      ask_where_to_save(window, "Export", folder / "report",
                        "Report (*.html);;Report to print (*.pdf);;Workbook (*.xlsx);;"
                        "Meshes (*.obj);;Joint table (*.csv);;Results (*.json);;"
                        "Animated glTF (*.glb);;Motion of the shown person (*.bvh);;Film of this view (*.mp4)");
  if (file.empty() || !wait_for_results(window, session, true)) return;
  const std::shared_ptr<const StudyRun> run = session.builder().shared_run();
  const Shot shot{view_options_of(session), viewport.camera(), viewport.size(), viewport.is_first_person()};
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  const Units units = session.view.units;
  const Study study = session.study();
  const AssetFolders folders = session.asset_folders();
  const std::string extension = extension_of(file);
  std::error_code ignored;
  std::optional<Error> error;
  if (std::filesystem::equivalent(file, session.study().file, ignored))
    error = Error{text_of(file), "", "this is the study itself"};
  const auto bytes = [&](Progress& progress) -> Result<std::string> {
    DrawListBuilder builder(run);
    if (extension == ".json") return format_results(*run, builder.volumes(&progress));
    if (extension == ".xlsx") return workbook_of(workbook_sheets(*run, units));
    if (extension != ".html" && extension != ".pdf" && extension != ".mp4")
      return format_data_file(*run, shot.options, file);
    OffscreenRenderer renderer(surface);
    if (extension == ".mp4") return render_video(builder, renderer, shot, &progress);
    Assets assets(folders.folders);
    const Json values =
        illustrated_report(builder, find_crew_fix(study, *run, assets, &progress), units, renderer, error, &progress);
    return extension == ".pdf" ? pdf_of("report.html", values) : render_template("report.html", values);
  };
  const auto write = [&](Progress& progress) {
    const Result<std::string> made = bytes(progress);
    if (progress.is_cancelled()) return;
    if (const Status written = made ? write_file(file, *made) : made.error(); !written) error = written.error();
  };
  if (!error && !run_with_progress(window, "Exporting", write)) return;
  if (error) show_error(window, *error);
}

void ask_and_compare(QWidget* window, Session& session, const Path& folder) {
  const Path other = ask_for_file(window, "The design to compare with", folder, "Study (*.json)");
  const Path file = other.empty()
                        ? other
                        : ask_where_to_save(window, "Write the comparison", folder / "comparison", "Report (*.html)");
  if (file.empty() || !wait_for_results(window, session, true)) return;
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  DrawListBuilder after(session.builder().shared_run());
  const AssetFolders folders = session.asset_folders();
  const Units units = session.view.units;
  std::optional<Error> error;
  const auto write = [&](Progress& progress) -> Status {
    if (extension_of(file) != ".html") return Error{text_of(file), "", "the name must end in .html"};
    const Result<Study> study = read_study(other, folders);
    Assets assets(folders.folders);
    Result<StudyRun> run = study ? run_study(*study, assets, &progress) : study.error();
    if (!run) return run.error();
    DrawListBuilder before(std::make_shared<const StudyRun>(std::move(*run)));
    OffscreenRenderer renderer(surface);
    const std::string html = illustrated_comparison(before, after, units, renderer, error, &progress);
    return progress.is_cancelled() ? Done{} : write_file(file, html);
  };
  const bool has_ended = run_with_progress(window, "Comparing", [&](Progress& progress) {
    if (const Status written = write(progress); !written) error = written.error();
  });
  if (has_ended && error) show_error(window, *error);
}

void ask_and_save_screenshot(QWidget* window, Viewport& viewport, const Path& folder) {
  const Path file = ask_where_to_save(window, "Save a picture of this view", folder / "view", "Picture (*.png)");
  if (file.empty()) return;
  const Status written = extension_of(file) == ".png" ? write_file(file, png_bytes(viewport.screenshot()))
                                                      : Error{text_of(file), "", "the name must end in .png"};
  if (!written) show_error(window, written.error());
}

}  // namespace crewfit
