#include <fmt/format.h>

#include <QGuiApplication>
#include <chrono>
#include <set>

#include "analysis/volumes/volume_points.h"
#include "app/cli/log.h"
#include "app/cli/progress_printer.h"
#include "app/cli/study_commands.h"
#include "app/render/output/offscreen_renderer.h"
#include "core/base/text.h"
#include "core/io/point_table.h"
#include "report/results/volume_output.h"
#include "study/edit/placement.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

Result<VolumeSpec> spec_from(const Arguments& arguments, const Study& study) {
  const ReachArguments& given = arguments.reach;
  if (arguments.who.empty() && study.crew.size() != 1)
    return Error{arguments.input, "--who", "name a crew member, or one of the study's volumes with --volume"};
  VolumeSpec spec{.who = {arguments.who.empty() ? study.crew.front().name : arguments.who, {"--who"}},
                  .terms = {.limb = *enum_named<VolumeLimb>(volume_limb_names, given.limb),
                            .grip = *enum_named<Grip>(grip_names, given.grip),
                            .load = given.load,
                            .seconds = given.seconds,
                            .with_obstacles = !given.without_obstacles,
                            .is_quick = given.is_quick},
                  .depth = given.depth,
                  .origin = {"the command line"}};
  const auto are_sound = [](const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) { return std::abs(value) < 1e4; });
  };
  if (!are_sound({given.load, given.seconds / 4, given.share}))
    return Error{.what = "--load, --seconds and --share must be numbers"};
  if (!given.direction.empty()) {
    const Vec3 direction(given.direction.data());
    if (!are_sound(given.direction) || direction.norm() < 1e-6)
      return Error{.where = "--direction", .what = "a direction needs a length"};
    spec.terms.direction = direction.normalized();
  }
  if (!given.box.empty()) {
    const Box box = Box(Vec3(given.box.data())).extend(Vec3(given.box.data() + 3));
    if (!are_sound(given.box) || box.sizes().minCoeff() < 0.001)
      return Error{.where = "--box", .what = "a box is from 1 mm to 10 km each way"};
    spec.box = {box.min(), box.max()};
  }
  if (arguments.sample > 0)
    spec.cohort = {arguments.sample, given.share / 100, arguments.seed, enum_named<Sex>(sex_names, arguments.sex)};
  for (const std::string& pattern : given.on) spec.on.push_back({pattern, {"--on"}});
  return spec;
}

/// Adds the volumes that the command line describes to the study. Returns the names of those to compute.
Result<std::vector<std::string>> add_volumes_asked_for(const Arguments& arguments, Study& study) {
  const ReachArguments& given = arguments.reach;
  std::vector<std::string> names = given.volumes;
  for (const std::string& name : given.volumes) {
    VolumeSpec* const own = find_named(study.volumes, name);
    if (own == nullptr)
      return Error{arguments.input, "--volume",
                   fmt::format("there is no volume \"{}\"{}", name, suggestion(name, names_of(study.volumes)))};
    if (given.depth) own->depth = given.depth;
  }
  if (!names.empty()) return names;
  Result<VolumeSpec> spec = spec_from(arguments, study);
  if (!spec) return spec.error();
  study.volumes.clear();
  for (const std::string& strategy : given.strategies.empty() ? std::vector<std::string>{""} : given.strategies) {
    spec->strategy = {strategy, {"--strategy"}};
    spec->name = names.emplace_back(unused_name(strategy.empty() ? spec->who.text : strategy, names_of(study.volumes)));
    study.volumes.push_back(*spec);
  }
  return names;
}

Result<VolumeLook> look_from(const ReachArguments& given) {
  VolumeLook look{given.as_boxes, given.shows_effort};
  if (given.slice.empty()) return look;
  const std::size_t axis = std::string_view("xyz").find(given.slice[0]);
  const std::optional<double> at =
      given.slice.size() > 2 && given.slice[1] == '=' ? parse_number(given.slice.substr(2)) : std::nullopt;
  if (axis > 2 || !at)
    return Error{.where = "--slice", .what = "expected an axis and a place in metres, such as z=0.9"};
  look.slice = {static_cast<int>(axis), *at};
  return look;
}

Result<std::string> bytes_of(const std::shared_ptr<const StudyRun>& run, const Volumes& volumes, PictureRequest request,
                             const Arguments& arguments) {
  const Path file = path_from_text(arguments.out);
  if (extension_of(file) != ".png") return format_volumes(*run, volumes, file);
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  request.volumes = volumes;
  request.posed = false;
  if (!volumes.front()->request.combination) request.member = volumes.front()->request.member;
  DrawListBuilder builder(run);
  const Result<QImage> image = OffscreenRenderer().render(builder, request, arguments.units_or(run->compiled.units));
  if (!image) return image.error();
  return png_bytes(*image);
}

/// Rejects points that are nearly all far from the crew: they are probably millimetres read as metres.
Status refuse_distant_points(const StudyRun& run, const std::vector<Vec3>& points, const std::string& file) {
  double extent = 0.0;
  for (std::size_t member = 0; member < run.world().crew.size(); ++member)
    extent = std::max(extent, run.assessment.frame.figures[member].posture.world_from_root.translation.norm());
  const auto distant = std::ranges::count_if(points, [&](const Vec3& point) { return point.norm() > extent + 10; });
  if (distant < 3 || 10 * distant <= 9 * std::ssize(points)) return Done{};
  return Error{file, "",
               R"(as metres, these points are over 10 m from everyone; give their unit in the header, as in "x [mm]")"};
}

void print_results(const StudyRun& run, VolumeMaker& maker, const Volumes& volumes, const std::vector<Vec3>& points,
                   double seconds, const Arguments& arguments) {
  Json all = Json::array();
  std::string text;
  for (const auto& volume : volumes) {
    Json& out = all.items.emplace_back(volume_result_json(run.world(), *volume));
    text += fmt::format("{}: {} ({} solves)\n", terms_text(run.compiled, volume->request),
                        size_text(run.world(), *volume), volume->solves);
    for (const SurfaceMap::Place& place : best_places(volume->map))
      text += fmt::format("  {}\n", place_text(run.world(), place, arguments.units_or(run.compiled.units)));
    if (arguments.reach.points.empty()) continue;
    const std::vector<std::uint8_t> reached =
        which_are_reached(run.world(), run.assessment.frame, *volume, points, maker);
    out.add("reachable", Json::array_of(reached, [](std::uint8_t one) { return one != 0; }));
    constexpr std::size_t most_listed = 50;
    text += fmt::format("  {} of the {} points are in it{}\n", std::ranges::count(reached, 1), points.size(),
                        points.size() > most_listed ? "; --json lists which" : ":");
    const auto length = [&](double metres) { return format_length(metres, arguments.units_or(run.compiled.units)); };
    for (std::size_t i = 0; i < points.size() && points.size() <= most_listed; ++i)
      text += fmt::format("  {:3}  {:3}  {}, {}, {}\n", i + 1, reached[i] != 0 ? "in" : "out", length(points[i].x()),
                          length(points[i].y()), length(points[i].z()));
  }
  Json first = all.items.front();
  first.add("seconds", rounded(seconds, 4));
  if (volumes.size() > 1) first.add("volumes", all);
  print(arguments.json ? format_json(first)
                       : text + (arguments.out.empty() ? "" : fmt::format("Wrote {}\n", arguments.out)));
}

}  // namespace

CommandResult reach_command(const Arguments& arguments) {
  const Path file = path_from_text(arguments.out);
  if (!arguments.out.empty() && !std::set<std::string>{".stl", ".obj", ".glb", ".png"}.contains(extension_of(file)))
    return Error{arguments.out, "", "the name must end in .stl, .obj, .glb or .png"};
  const Result<VolumeLook> look = look_from(arguments.reach);
  if (!look) return look.error();
  const Result<std::vector<Vec3>> points =
      arguments.reach.points.empty() ? std::vector<Vec3>{} : read_points(path_from_text(arguments.reach.points));
  if (!points) return points.error();
  Result<Study> study = read_study(path_from_text(arguments.input), {arguments.asset_folders()});
  if (!study) return study.error();
  const Result<std::vector<std::string>> names = add_volumes_asked_for(arguments, *study);
  if (!names) return names.error();
  for (MemberSpec& member : study->crew) member.tasks.clear();
  Assets assets(arguments.asset_folders());
  const Result<std::shared_ptr<const StudyRun>> run = run_and_warn(*study, assets);
  if (!run) return run.error();
  if (const Status near = refuse_distant_points(**run, *points, arguments.reach.points); !near) return near.error();
  PictureRequest request{.look = *look};
  if (const Status read = read_camera(arguments, **run, request); !read) return read.error();

  const auto began = std::chrono::steady_clock::now();
  const std::vector<VolumeRequest>& requests = (*run)->compiled.volumes;
  ProgressPrinter printer;
  VolumeMaker maker((*run)->world(), (*run)->assessment.frame, requests, &printer.progress);
  Volumes volumes(names->size());
  std::ranges::transform(*names, volumes.begin(), [&](const std::string& name) {
    return maker.make(static_cast<std::size_t>(find_named(requests, name) - requests.data()));
  });
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  for (const auto& volume : volumes)
    if (arguments.json && volume->tree.is_empty() && volume->request.depth > 0)
      log_warning({arguments.input, "",
                   fmt::format("the volume \"{}\" is {}", volume->request.name, size_text((*run)->world(), *volume))});
  if (!arguments.out.empty()) {
    const Result<std::string> bytes = bytes_of(*run, volumes, request, arguments);
    if (const Status written = bytes ? write_file(file, *bytes) : bytes.error(); !written) return written.error();
  }
  print_results(**run, maker, volumes, *points, seconds, arguments);
  return Outcome::passed;
}

}  // namespace crewfit
