#include "study/assets/captures.h"

#include <fmt/format.h>

#include <fstream>

#include "core/base/text.h"
#include "kinematics/formats/acclaim.h"
#include "kinematics/formats/mvnx.h"
#include "kinematics/markers/marker_capture.h"
#include "study/assets/recordings.h"

namespace crewfit {
namespace {

/// Formats that are recognised and not read, and what to export in their place.
constexpr auto unread_captures = std::to_array<std::array<std::string_view, 3>>(
    {{".tak", "a take of OptiTrack Motive", "C3D or BVH"},
     {".qtm", "a measurement of Qualisys Track Manager", "C3D"},
     {".tsv", "a table, as of Qualisys Track Manager", "C3D"},
     {".x2d .xcp .vsk .vst .enf", "one of Vicon's own files", "C3D"},
     {".mvn .mvna .mvns", "a recording of Xsens MVN", "MVNX or BVH"},
     {".trb .cap .htr .anc .anb", "one of Motion Analysis's own files", "TRC or C3D"},
     {".mot .sto .osim", "a file of OpenSim", "the TRC that it was made from"},
     {".npz .npy .pkl .mat .h5", "a file of arrays", "TRC or BVH"},
     {".mp4 .mov .avi", "a film", "TRC from a pose estimator, such as Pose2Sim or OpenCap"},
     {".asf", "a skeleton with no motion", "its AMC file"}});

const std::array<std::string_view, 3>* unread_capture(const Path& file) {
  const auto* const found =
      std::ranges::find_if(unread_captures, [&](const auto& one) { return is_one_of(extension_of(file), one[0]); });
  return found == unread_captures.end() ? nullptr : found;
}

/// Motive and Nexus export tables too, and those are not a sensor table.
std::optional<Error> exported_table(const Path& file) {
  std::string first;
  std::getline(std::ifstream(file), first, ',');
  if (first.find("Format Version") != std::string::npos)
    return Error{text_of(file), "",
                 "this is a table of OptiTrack Motive, which Crewfit does not read; give it C3D or BVH"};
  for (const std::string_view title : {"Trajectories", "Model Outputs", "Devices"})
    if (first.substr(0, 20).find(title) != std::string::npos)
      return Error{text_of(file), "", "this is a table of Vicon Nexus, which Crewfit does not read; give it C3D"};
  return std::nullopt;
}

Result<Bvh> motion_of_mvnx(const Path& file, CaptureHints& hints) {
  Result<Mvnx> read = read_mvnx(file);
  if (!read) return read.error();
  hints.up = hints.up.value_or(Vec3::UnitZ());
  // The suit's own model stands the legs under the pelvis, so they count as inferred.
  constexpr Range always{0, 1e9};
  if (!read->has_legs) hints.source.unseen.push_back({"legs", always});
  for (const Side side : both_sides) {
    if (!read->has_legs) hints.source.unseen.push_back({limb_names[index_of(leg_on(side))], always});
    if (!read->has_arms) hints.source.unseen.push_back({whole_limb_names[arm_on(side)], always});
  }
  return std::move(read->motion);
}

Result<Bvh> motion_of_markers(const Path& file, std::span<const JointMapOverride> maps, std::optional<double> rate,
                              CaptureHints& hints) {
  GivenLandmarks given;
  for (const JointMapOverride& stated : maps)
    for (const auto& [label, name] : stated.map.markers) {
      given[label] = landmark_for(name.text);
      if (!given[label] && name.text != "none")
        return Error{text_of(stated.file), name.origin.place,
                     fmt::format(R"(there is no landmark "{}"{})", name.text, suggestion(name.text, landmark_names()))};
    }
  Result<MarkerTrial> trial = read_markers(file, known_labels(given));
  if (!trial) return trial.error();
  std::vector<std::string> labels = trial->labels;
  labels.insert(labels.end(), trial->other_labels.begin(), trial->other_labels.end());
  for (const JointMapOverride& stated : maps)
    for (const auto& [label, name] : stated.map.markers)
      if (std::ranges::none_of(labels,
                               [&, &pattern = label](const std::string& one) { return matches_pattern(pattern, one); }))
        return Error{
            text_of(stated.file), name.origin.place,
            fmt::format(R"({} has no marker "{}"{})", text_of(file.filename()), label, suggestion(label, labels))};
  if (rate) trial->frame_seconds = static_cast<double>(trial->stride) / *rate;
  return fit_markers(std::move(*trial), given, text_of(file), hints);
}

Status name_joints(const JointMapOverride& stated, const Bvh& bvh, const Path& file, CaptureHints& hints) {
  const std::vector<std::string> names = names_of(bvh.joints);
  for (std::size_t i = 0; i < role_names.size(); ++i) {
    const Reference& name = stated.map.joints.items[i];
    if (name.text.empty()) continue;
    const auto found = std::ranges::find(names, name.text);
    if (found == names.end())
      return Error{
          text_of(stated.file), name.origin.place,
          fmt::format(R"({} has no joint "{}"{})", text_of(file.filename()), name.text, suggestion(name.text, names))};
    hints.joints.items[i] = static_cast<std::size_t>(found - names.begin());
  }
  return Done{};
}

}  // namespace

bool is_marker_file(const Path& file) { return is_one_of(extension_of(file), ".c3d .trc"); }

bool is_capture_file(const Path& file) {
  return is_marker_file(file) || is_one_of(extension_of(file), ".bvh .mvnx .amc") || unread_capture(file) != nullptr;
}

Result<Bvh> read_skeleton_motion(const Path& file, const ImportOptions& options, CaptureHints& hints) {
  const std::string extension = extension_of(file);
  if (const auto* const unread = unread_capture(file))
    return Error{text_of(file), "",
                 fmt::format("this is {}, which Crewfit does not read; give it {}", (*unread)[1], (*unread)[2])};
  if (extension == ".mvnx") return motion_of_mvnx(file, hints);
  if (extension == ".csv") {
    Result<Bvh> motion = motion_of_recording(file);
    if (!motion) return exported_table(file).value_or(motion.error());
    return motion;
  }
  if (extension == ".amc") {
    Result<Acclaim> read = read_acclaim(file);
    if (!read) return read.error();
    hints.stated_unit = read->metres_per_unit;
    return std::move(read->motion);
  }
  if (!is_one_of(extension, ".glb .gltf .fbx .dae")) return read_bvh(file);
  const Result<Rig> rig = import_rig(file, options);
  if (!rig) return rig.error();
  if (rig->motion.empty()) return Error{text_of(file), "", "it holds no animation of a skeleton"};
  hints.stated_unit = rig->metres_per_unit;
  return bvh_of(*rig, true);
}

Result<Performance> read_performance(const Path& file, std::span<const JointMapOverride> maps,
                                     const ImportOptions& options) {
  CaptureHints hints;
  std::optional<double> rate;
  for (const JointMapOverride& stated : maps) {
    if (stated.map.metres_per_unit) hints.metres_per_unit = stated.map.metres_per_unit;
    if (stated.map.up) hints.up = direction_of(*stated.map.up);
    if (stated.map.rate) rate = stated.map.rate;
  }
  Result<Bvh> bvh =
      is_marker_file(file) ? motion_of_markers(file, maps, rate, hints) : read_skeleton_motion(file, options, hints);
  if (!bvh) return bvh.error();
  if (rate) bvh->frame_seconds = static_cast<double>(bvh->stride) / *rate;
  for (const JointMapOverride& stated : maps)
    if (const Status taken = name_joints(stated, *bvh, file, hints); !taken) return taken.error();
  return Performance::from(std::move(*bvh), text_of(file), hints);
}

std::vector<Error> capture_warnings(const Performance& performance, const std::string& file) {
  std::vector<Error> warnings;
  if (performance.bvh().shortfall) warnings.push_back(*performance.bvh().shortfall);
  std::map<std::string_view, std::vector<Range>> lacking;
  const Range whole{0, static_cast<double>(performance.bvh().frames.size() - 1) * performance.bvh().frame_seconds};
  for (const auto& [part, seconds] : performance.source().unseen)
    if (Alteration{Alteration::Reason::unseen, part}.voids_scores())
      lacking[part].push_back({seconds.low, whole.clamp(seconds.high)});
  for (const auto& [part, spans] : lacking)
    warnings.push_back(
        {file,
         fmt::format("{:.2f} to {:.2f} s{}", spans[0].low, spans[0].high,
                     spans.size() > 1 ? fmt::format(" and {} more times", spans.size() - 1) : ""),
         fmt::format("the {} has too few markers, or they fit no body, so no posture is scored there", spaced(part))});
  for (const MarkerResidual& one : performance.source().markers)
    if (one.mean > 0.06)
      warnings.push_back({file, one.label,
                          fmt::format("this marker is {:.0f} mm from the {} on average; check its label",
                                      1000 * one.mean, spaced(one.landmark))});
  return warnings;
}

Result<RiggedAvatar> read_avatar(const Path& file, const ImportOptions& options) {
  const Result<Rig> rig = import_rig(file, options);
  if (!rig) return rig.error();
  return RiggedAvatar::from(*rig, text_of(file));
}

JointMapSpec map_of(const Performance& performance) {
  const CaptureSource& source = performance.source();
  JointMapSpec map{.metres_per_unit = source.marker_unit.value_or(performance.metres_per_unit())};
  for (std::size_t i = 0; i < axis_names.size(); ++i)
    if (direction_of(static_cast<Axis>(i)).dot(performance.up()) > 0.9) map.up = static_cast<Axis>(i);
  for (const MarkerResidual& marker : source.markers)
    map.markers[marker.label].text = marker.landmark.empty() ? "none" : marker.landmark;
  for (std::size_t i = 0; i < role_names.size() && source.markers.empty(); ++i)
    map.joints.items[i].text = performance.bvh().joints[performance.map().items[i]].name;
  return map;
}

}  // namespace crewfit
