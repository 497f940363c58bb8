#include "study/assets/captures.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/assets/recordings.h"

namespace crewfit {
namespace {

Status apply_overrides(const JointMapOverride& stated, const Bvh& bvh, const Path& file, CaptureHints& hints) {
  if (stated.map.metres_per_unit) hints.metres_per_unit = stated.map.metres_per_unit;
  if (stated.map.up) hints.up = direction_of(*stated.map.up);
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

Result<Bvh> read_motion(const Path& file, const ImportOptions& options, CaptureHints& hints) {
  const std::string extension = extension_of(file);
  if (extension == ".csv") return motion_of_recording(file);
  if (extension != ".glb" && extension != ".gltf" && extension != ".fbx" && extension != ".dae") return read_bvh(file);
  const Result<Rig> rig = import_rig(file, options);
  if (!rig) return rig.error();
  if (rig->motion.empty()) return Error{text_of(file), "", "it holds no animation of a skeleton"};
  hints.stated_unit = rig->metres_per_unit;
  return bvh_of(*rig, true);
}

}  // namespace

Result<Performance> read_performance(const Path& file, std::span<const JointMapOverride> maps,
                                     const ImportOptions& options) {
  CaptureHints hints;
  Result<Bvh> bvh = read_motion(file, options, hints);
  if (!bvh) return bvh.error();
  for (const JointMapOverride& stated : maps)
    if (const Status taken = apply_overrides(stated, *bvh, file, hints); !taken) return taken.error();
  return Performance::from(std::move(*bvh), text_of(file), hints);
}

Result<RiggedAvatar> read_avatar(const Path& file, const ImportOptions& options) {
  const Result<Rig> rig = import_rig(file, options);
  if (!rig) return rig.error();
  return RiggedAvatar::from(*rig, text_of(file));
}

JointMapSpec map_of(const Performance& performance) {
  JointMapSpec map{.metres_per_unit = performance.metres_per_unit()};
  for (std::size_t i = 0; i < axis_names.size(); ++i)
    if (direction_of(static_cast<Axis>(i)).dot(performance.up()) > 0.9) map.up = static_cast<Axis>(i);
  for (std::size_t i = 0; i < role_names.size(); ++i)
    map.joints.items[i].text = performance.bvh().joints[performance.map().items[i]].name;
  return map;
}

}  // namespace crewfit
