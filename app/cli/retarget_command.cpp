#include <fmt/format.h>

#include "app/cli/log.h"
#include "app/cli/study_commands.h"
#include "behaviors/play/playing.h"
#include "core/base/text.h"
#include "kinematics/capture/retarget.h"
#include "report/wording/alterations.h"
#include "study/assets/captures.h"
#include "study/keys/joint_map_file.h"

namespace crewfit {
namespace {

Result<Performance> performance_from(const Arguments& arguments) {
  std::vector<JointMapOverride> maps;
  if (const Path file = path_from_text(arguments.retarget.map); !file.empty()) {
    const Result<JointMapSpec> map = read_joint_map(file);
    if (!map) return map.error();
    maps.push_back({*map, file});
  }
  Result<Performance> performance = read_performance(path_from_text(arguments.input), maps);
  if (performance) std::ranges::for_each(capture_warnings(*performance, arguments.input), log_warning);
  if (const Path file = path_from_text(arguments.retarget.saved_map); performance && !file.empty())
    if (const Status written = write_file(file, format_joint_map(map_of(*performance))); !written)
      return written.error();
  return performance;
}

struct Retargeted {
  Body body;
  Take take;
  double metres_per_unit = 0.0;
  double rate = 0.0;  ///< The frames a second of the file, which the take may have thinned.
  std::vector<MarkerResidual> markers;
};

Result<Retargeted> retargeted(const Arguments& arguments) {
  Result<Performance> performance = performance_from(arguments);
  if (!performance) return performance.error();
  Cut cut = arguments.retarget.cut;
  cut.keep = enum_named<RetargetMode>(retarget_mode_names, arguments.retarget.keep).value_or(RetargetMode::posture);
  if (const std::optional<std::string> fault = validate_cut(cut, *performance))
    return Error{arguments.input, "--from, --to", *fault};
  const std::optional<Sex> sex = enum_named<Sex>(sex_names, arguments.sex);
  const Body body = arguments.percentile ? make_body(*sex, *arguments.percentile) : performance->body(sex);
  Retargeted made{.body = body,
                  .metres_per_unit = performance->source().marker_unit.value_or(performance->metres_per_unit()),
                  .rate = static_cast<double>(performance->bvh().stride) / performance->bvh().frame_seconds,
                  .markers = performance->source().markers};
  made.take = retarget_and_release(std::move(*performance), body, cut);
  return made;
}

std::string retarget_summary(const Arguments& arguments, const Retargeted& made) {
  const Take& take = made.take;
  const double stature = made.body.dimensions["stature"];
  const auto frames = static_cast<std::size_t>(std::lround(take.seconds() * made.rate)) + 1;
  if (arguments.json)
    return format_json(Json::object({{"file", arguments.out},
                                     {"frames", frames},
                                     {"seconds", rounded(take.seconds(), 6)},
                                     {"sex", sex_names[index_of(made.body.sex)]},
                                     {"stature", rounded(stature, 4)},
                                     {"metres_per_unit", rounded(made.metres_per_unit, 9)},
                                     {"changes", alterations_json(take.alterations, 0.0)},
                                     {"markers", residuals_json(made.markers)}}));
  const Units units = arguments.units_or(Units::millimetres);
  std::string text =
      fmt::format("{} frames in {:.2f} s on a {} of {}; one of the file's units is {:.6g} m.\n", frames, take.seconds(),
                  made.body.sex == Sex::male ? "man" : "woman", format_length(stature, units), made.metres_per_unit);
  for (const std::string& line : alteration_lines(take.alterations, 0.0, units)) text += fmt::format("  {}\n", line);
  for (const std::string& line : residual_lines(made.markers, units)) text += fmt::format("  {}\n", line);
  return arguments.out.empty() ? text : text + fmt::format("Wrote {}\n", arguments.out);
}

}  // namespace

CommandResult retarget_command(const Arguments& arguments) {
  if (arguments.out.empty() && arguments.retarget.saved_map.empty()) return Error{.what = "give --out, or --save-map"};
  if (const Status named = arguments.out.empty() ? Done{} : check_export_name(arguments); !named) return named.error();
  Result<Retargeted> made = retargeted(arguments);
  if (!made) return made.error();
  const std::string summary = retarget_summary(arguments, *made);
  if (!arguments.out.empty()) {
    Study study;
    study.crew.push_back(
        {.name = text_of(path_from_text(arguments.input).stem()), .body = {.sex = made->body.sex, .percentile = 50}});
    if (!arguments.retarget.figure.empty()) study.crew[0].figure = Reference{arguments.retarget.figure};
    Assets assets(arguments.asset_folders());
    Result<CompiledStudy> compiled = compile(study, assets);
    if (!compiled) return compiled.error();
    Member who = compiled->world.crew[0];
    who.body = std::make_shared<const Body>(made->body);
    const auto run = std::make_shared<StudyRun>(run_with_member(std::move(*compiled), 0, std::move(who)));
    if (extension_of(path_from_text(arguments.out)) != ".mp4") run->timeline.rate = made->rate;
    // Split the motion into short clips, which can reuse the memory freed by the file's frames.
    constexpr std::size_t piece = 1024;
    const std::size_t last = made->take.postures.size() - 1;
    for (std::size_t first = 0; first < std::max<std::size_t>(last, 1); first += piece)
      run->timeline.rows[0].track.add(clip_of(made->take, first, std::min(first + piece, last)));
    made->take = {};
    if (const Status written = export_run(run, arguments); !written) return written.error();
  }
  print(summary);
  return Outcome::passed;
}

}  // namespace crewfit
