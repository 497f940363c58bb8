#include "app/cli/study_commands.h"

#include <fmt/format.h>

#include <QGuiApplication>

#include "app/cli/log.h"
#include "core/base/text.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

Status read_size(const std::string& text, PictureRequest& request) {
  constexpr Range allowed{16, 8192};
  const std::vector<std::string_view> sides = split(text, 'x');
  const double width = parse_number(sides.front()).value_or(0);
  const double height = parse_number(sides.back()).value_or(0);
  if (sides.size() != 2 || !allowed.contains(width) || !allowed.contains(height))
    return Error{.where = "--size", .what = "expected WIDTHxHEIGHT, each from 16 to 8192"};
  request.width = static_cast<int>(width);
  request.height = static_cast<int>(height);
  return Done{};
}

Status read_view(const Arguments& arguments, const StudyRun& run, PictureRequest& request) {
  request.saved_view = find_named(run.compiled.views, arguments.view);
  const std::optional<Viewpoint> standard = enum_named<Viewpoint>(viewpoint_names, arguments.view);
  if (request.saved_view) return Done{};
  if (standard == Viewpoint::eyes && run.world().crew.empty())
    return Error{arguments.input, "--view", "there is no crew to see through the eyes of"};
  request.viewpoint = standard.value_or(Viewpoint::oblique);
  if (standard) return Done{};
  std::vector<std::string> names = names_of(run.compiled.views);
  names.insert(names.end(), viewpoint_names.begin(), viewpoint_names.end());
  return Error{arguments.input, "--view",
               fmt::format("there is no view \"{}\"{}", arguments.view, suggestion(arguments.view, names))};
}

}  // namespace

Status read_camera(const Arguments& arguments, const StudyRun& run, PictureRequest& request) {
  const Status found = read_view(arguments, run, request);
  return found ? read_size(arguments.size, request) : found;
}

Result<std::shared_ptr<const StudyRun>> run_named_study(const Arguments& arguments) {
  const Result<Study> study = read_study(path_from_text(arguments.input), {arguments.asset_folders()});
  if (!study) return study.error();
  Assets assets(arguments.asset_folders());
  return run_and_warn(*study, assets);
}

Result<std::shared_ptr<const StudyRun>> run_and_warn(const Study& study, Assets& assets) {
  Result<StudyRun> run = run_study(study, assets);
  if (!run) return run.error();
  for (const Error& warning : run->compiled.warnings) log_warning(warning);
  return std::make_shared<const StudyRun>(std::move(*run));
}

Outcome outcome_of(const StudyRun& run) { return all_succeeded(run) ? Outcome::passed : Outcome::failed; }

std::unique_ptr<QGuiApplication> start_qt_for_pictures() {
#ifdef __linux__
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
    if (type == QtCriticalMsg || type == QtFatalMsg) log_error({.what = text.toStdString()});
  });
  // Static, because Qt keeps a reference to the argument count.
  static int count = 0;
  return std::make_unique<QGuiApplication>(count, nullptr);
}

}  // namespace crewfit
