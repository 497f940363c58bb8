#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "core/io/sheets.h"
#include "core/scene/import_model.h"
#include "kinematics/formats/marker_trial.h"
#include "kinematics/motion/bvh.h"
#include "study/assets/captures.h"
#include "study/document/study.h"

namespace crewfit {
namespace {

Json lengths(const Vec3& values) {
  // Meshes are single precision: more digits would be noise.
  return Json::array_of(values,
                        [](double value) { return parse_number(fmt::format("{:.7g}", value)).value_or(value); });
}

Json model_json(const Model& model) {
  const double scale = model.metres_per_unit.value_or(1.0);
  const auto node_json = [&](const Model::Node& node) {
    Json out = Json::object({{"name", node.name},
                             {"parent", node.parent < 0 ? Json() : Json(node.parent)},
                             {"triangles", node.mesh.triangles.size()}});
    if (!node.is_part()) return out;
    const Colour& colour = node.mesh.colours.front();
    out.add("centre", lengths(bounds_of(node.mesh).center() * scale));
    out.add("size", lengths(bounds_of(node.mesh).sizes() * scale));
    out.add("colour", Json::array_of(std::array{colour.red, colour.green, colour.blue, colour.alpha},
                                     [](float c) { return rounded(c, 3); }));
    return out;
  };
  return Json::object({{"triangles", model.triangle_count()},
                       {"size", lengths(model.bounds().sizes() * scale)},
                       {"unit", model.metres_per_unit ? Json(scale) : Json()},
                       {"up", model.up ? Json(axis_names[index_of(*model.up)]) : Json()},
                       {"parts", Json::array_of(model.part_names(), [](const std::string& name) { return name; })},
                       {"nodes", Json::array_of(model.nodes, node_json)}});
}

std::string model_text(const Model& model) {
  const double scale = model.metres_per_unit.value_or(1.0);
  const auto triple = [&](const Vec3& v) {
    return fmt::format("{:9.5g} {:9.5g} {:9.5g}", v.x() * scale, v.y() * scale, v.z() * scale);
  };
  const Vec3 size = model.bounds().sizes() * scale;
  std::string text = fmt::format(
      "{} triangles in {} parts; {:.5g} x {:.5g} x {:.5g} {} along the file's axes{}\n\n{:<36} {:>9} {:>29}   {:>29}\n",
      model.triangle_count(), model.part_names().size(), size.x(), size.y(), size.z(),
      model.metres_per_unit ? "m" : "of an unstated unit",
      model.up ? fmt::format("; {} is up", axis_names[index_of(*model.up)]) : "", "part", "triangles", "centre",
      "size");
  std::vector<std::size_t> depths;
  for (const Model::Node& node : model.nodes) {
    depths.push_back(node.parent < 0 ? 0 : depths[static_cast<std::size_t>(node.parent)] + 1);
    const std::string label = std::string(2 * std::min<std::size_t>(depths.back(), 20), ' ') + node.name;
    const Box bounds = bounds_of(node.mesh);
    text += node.is_part() ? fmt::format("{:<36} {:>9} {}   {}\n", label, node.mesh.triangles.size(),
                                         triple(bounds.center()), triple(bounds.sizes()))
                           : label + "\n";
  }
  return text;
}

/// `noun` is what the names are of: "joints" or "markers".
template <typename Motion>
void describe_motion(const Motion& motion, std::string_view noun, const std::vector<std::string>& names, bool as_json) {
  if (motion.shortfall) log_warning(*motion.shortfall);
  const double seconds = static_cast<double>(motion.frames.size()) * motion.frame_seconds;
  const std::size_t frames = motion.frames.size() * motion.stride;
  print(as_json ? format_json(Json::object(
                      {{std::string(noun), Json::array_of(names, [](const std::string& name) { return name; })},
                       {"frames", frames},
                       {"seconds", rounded(seconds, 6)}}))
                : fmt::format("{} frames in {:.2f} s; {} {}: {}\n", frames, seconds, names.size(), noun,
                              fmt::join(names, ", ")));
}

CommandResult inspect_capture(const Path& file, bool as_json) {
  if (is_marker_file(file)) {
    const Result<MarkerTrial> trial = read_markers(file, [](std::string_view /*label*/) { return false; });
    if (!trial) return trial.error();
    describe_motion(*trial, "markers", trial->other_labels, as_json);
    return Outcome::passed;
  }
  CaptureHints hints;
  const Result<Bvh> bvh = read_skeleton_motion(file, {}, hints);
  if (!bvh) return bvh.error();
  describe_motion(*bvh, "joints", names_of(bvh->joints), as_json);
  return Outcome::passed;
}

}  // namespace

CommandResult inspect_command(const Arguments& arguments) {
  const Path file = path_from_text(arguments.input);
  if (is_table_file(file) || arguments.proposes_map) return inspect_survey(arguments);
  if (is_capture_file(file)) return inspect_capture(file, arguments.json);
  const Result<Model> model = import_model(file, {.encoding = arguments.encoding});
  if (!model) return model.error();
  if (model->has_guessed_names)
    log_warning({arguments.input, "", fmt::format("{} (here, --encoding)", guessed_names_advice)});
  const std::string unread = describe_unread(*model);
  if (unread.empty() || !arguments.json) print(arguments.json ? format_json(model_json(*model)) : model_text(*model));
  if (!unread.empty()) return Error{arguments.input, "", unread};
  return Outcome::passed;
}

}  // namespace crewfit
