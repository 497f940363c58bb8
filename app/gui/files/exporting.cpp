#include "app/gui/files/exporting.h"

#include "app/gui/view/session_showing.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/output/film.h"
#include "app/render/output/photographer.h"
#include "report/export/exports.h"
#include "report/export/glb.h"
#include "report/results/results.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

Result<std::string> without_pictures(const StudyRun& run, const Showing& showing, const Path& file) {
  const std::string extension = extension_of(file);
  const World& world = run.world();
  const Frame frame = showing.time ? run.timeline.frame_at(world, *showing.time) : frame_showing(run, showing.check);
  if (extension == ".obj") return format_obj(run, frame);
  if (extension == ".csv")
    return showing.check ? format_joint_table(world, frame) : format_joint_table(world, run.timeline);
  if (extension == ".glb") return format_glb(run);

  if (extension != ".bvh")
    return Error{text_of(file), "", "the name must end in .html, .obj, .csv, .json, .glb, .bvh or .mp4"};
  if (!showing.member) return Error{text_of(file), "", "there is no crew to write"};
  return format_bvh(motion_of(world, run.timeline, *showing.member));
}

}  // namespace

void ask_and_export(QWidget* window, Session& session, const Viewport& viewport, const Path& folder) {
  if (!session.run().compiled.gaps.empty()) {
    session.refuse("Nothing is exported while part of the scene is missing.");
    return;
  }
  const Path file =
      ask_where_to_save(window, "Export", folder / "report",
                        "Report (*.html);;Meshes (*.obj);;Joint table (*.csv);;Results (*.json);;"
                        "Animated glTF (*.glb);;Motion of the shown person (*.bvh);;Film of this view (*.mp4)");
  if (file.empty() || !wait_for_answer(window, session, true)) return;
  const std::shared_ptr<const StudyRun> run = session.stage().shared_run();
  const Shot shot{showing_of(session), viewport.camera(), viewport.size(), viewport.is_first_person()};
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  const Units units = session.view.units;
  const std::string extension = extension_of(file);
  std::error_code ignored;
  std::optional<Error> trouble;
  if (std::filesystem::equivalent(file, session.study().file, ignored))
    trouble = Error{text_of(file), "", "this is the study itself"};
  const auto bytes = [&](Progress& progress) -> Result<std::string> {
    Stage stage(run);
    if (extension == ".json") return format_results(*run, stage.volumes(&progress));
    if (extension != ".html" && extension != ".mp4") return without_pictures(*run, shot.showing, file);
    Photographer photographer(surface);
    if (extension == ".mp4") return film_of(stage, photographer, shot, &progress);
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

void ask_and_compare(QWidget* window, Session& session, const Path& folder) {
  const Path other = ask_for_file(window, "The design to compare with", folder, "Study (*.json)");
  const Path file = other.empty()
                        ? other
                        : ask_where_to_save(window, "Write the comparison", folder / "comparison", "Report (*.html)");
  if (file.empty() || !wait_for_answer(window, session, true)) return;
  const std::shared_ptr<QOffscreenSurface> surface = make_qt_surface();
  Stage after(session.stage().shared_run());
  const AssetFolders folders = session.asset_folders();
  const Units units = session.view.units;
  std::optional<Error> trouble;
  const auto write = [&](Progress& progress) -> Status {
    if (extension_of(file) != ".html") return Error{text_of(file), "", "the name must end in .html"};
    const Result<Study> study = read_study(other, folders);
    Assets assets(folders.folders);
    Result<StudyRun> run = study ? run_study(*study, assets, &progress) : study.error();
    if (!run) return run.error();
    Stage before(std::make_shared<const StudyRun>(std::move(*run)));
    Photographer photographer(surface);
    const std::string html = illustrated_comparison(before, after, units, photographer, trouble, &progress);
    return progress.is_cancelled() ? Done{} : write_file(file, html);
  };
  const bool has_ended = run_long(window, "Comparing", [&](Progress& progress) {
    if (const Status written = write(progress); !written) trouble = written.error();
  });
  if (has_ended && trouble) show_error(window, *trouble);
}

void ask_and_save_screenshot(QWidget* window, Viewport& viewport, const Path& folder) {
  const Path file = ask_where_to_save(window, "Save a picture of this view", folder / "view", "Picture (*.png)");
  if (file.empty()) return;
  const Status written = extension_of(file) == ".png" ? write_file(file, png_bytes(viewport.screenshot()))
                                                      : Error{text_of(file), "", "the name must end in .png"};
  if (!written) show_error(window, written.error());
}

}  // namespace crewfit
