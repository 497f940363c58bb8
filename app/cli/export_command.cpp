#include <fmt/format.h>

#include <QGuiApplication>

#include <set>
#include "app/cli/log.h"
#include "app/cli/study_commands.h"
#include "app/render/output/data_files.h"
#include "app/render/output/film.h"
#include "app/render/output/offscreen_renderer.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "report/export/exports.h"

namespace crewfit {
namespace {

Result<PictureRequest> request_from(const Arguments& arguments, const StudyRun& run) {
  PictureRequest request{.traces = arguments.traces, .envelopes = arguments.envelopes, .vision = arguments.vision};
  const double seconds = run.timeline.seconds();
  if (seconds > 0 && arguments.check.empty()) request.time = std::min(arguments.time.value_or(seconds), seconds);
  if (const Status read = read_camera(arguments, run, request); !read) return read.error();
  std::vector<std::string> names;
  for (const Member& member : run.world().crew) {
    if (member.name == arguments.who) request.member = names.size();
    names.push_back(member.name);
  }
  if (!arguments.who.empty() && !request.member)
    return Error{arguments.input, "--who",
                 fmt::format("there is no crew member \"{}\"{}", arguments.who, suggestion(arguments.who, names))};
  request.score = enum_named<ScoreMethod>(method_names, arguments.score);
  if (request.score && request.time && !arguments.time && arguments.strip == 0)
    if (const Moment* const worst =
            run.appraisals[request.member.value_or(0)].worst(instant_method_for(*request.score)))
      request.time = worst->time;
  if (arguments.check.empty()) return request;

  names.clear();
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    if (request.member.value_or(check.member) != check.member) continue;
    names.push_back(check.name);
    if (check.name != arguments.check) continue;
    request.check = i;
    request.member = check.member;
    return request;
  }
  return Error{arguments.input, "--check",
               fmt::format("there is no check \"{}\"{}", arguments.check, suggestion(arguments.check, names))};
}

Result<std::string> picture_of(const std::shared_ptr<const StudyRun>& run, const PictureRequest& request,
                               const Arguments& arguments) {
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  const Units units = arguments.units_or(run->compiled.units);
  DrawListBuilder builder(run);
  OffscreenRenderer renderer;
  if (extension_of(path_from_text(arguments.out)) == ".mp4")
    return render_video(builder, renderer, shot_for(builder, request, units));
  const Result<QImage> image = arguments.strip > 0
                                   ? render_filmstrip(builder, renderer, shot_for(builder, request, units),
                                                      arguments.strip, request.time.value_or(0.0))
                                   : renderer.render(builder, request, units);
  if (!image) return image.error();
  return png_bytes(*image);
}

}  // namespace

Status check_export_name(const Arguments& arguments) {
  if (!std::set<std::string>{".png", ".obj", ".csv", ".bvh", ".glb", ".mp4"}.contains(
          extension_of(path_from_text(arguments.out))))
    return Error{arguments.out, "", "the name must end in .png, .obj, .csv, .bvh, .glb or .mp4"};
  return Done{};
}

Status export_run(const std::shared_ptr<const StudyRun>& run, const Arguments& arguments) {
  const Path file = path_from_text(arguments.out);
  const World& world = run->world();
  const Result<PictureRequest> request = request_from(arguments, *run);
  if (!request) return request.error();
  const std::string extension = extension_of(file);
  if (extension == ".csv" && !request->check) return write_joint_table(file, world, run->timeline);
  if (extension != ".bvh") {
    const Result<std::string> bytes =
        extension == ".png" || extension == ".mp4"
            ? picture_of(run, *request, arguments)
            : format_data_file(*run, {.check = request->check, .time = request->time}, file);
    return bytes ? write_file(file, *bytes) : bytes.error();
  }
  if (world.crew.empty()) return Error{arguments.input, "", "there is no crew to write"};
  if (!request->member && world.crew.size() > 1)
    log_warning({arguments.out, "",
                 fmt::format(R"(a BVH holds one figure, here "{}"; --who picks another)", world.crew[0].name)});
  return write_motion(file, world, run->timeline, request->member.value_or(0));
}

CommandResult export_command(const Arguments& arguments) {
  if (const Status named = check_export_name(arguments); !named) return named.error();
  const Result<std::shared_ptr<const StudyRun>> run = run_named_study(arguments);
  if (!run) return run.error();
  if (const Status written = export_run(*run, arguments); !written) return written.error();
  print(arguments.json ? format_json(Json::object({{"file", arguments.out}}))
                       : fmt::format("Wrote {}\n", arguments.out));
  return outcome_of(**run);
}

}  // namespace crewfit
