#pragma once

#include "core/scene/import_model.h"
#include "kinematics/capture/rigged_avatar.h"
#include "study/document/study.h"

namespace crewfit {

/// The user's joint-map overrides, and the file that they came from, for error messages.
struct JointMapOverride {
  JointMapSpec map;
  Path file;

  bool operator==(const JointMapOverride&) const = default;
};

/// Whether the extension is that of a capture's own format, whether or not Crewfit reads it.
bool is_capture_file(const Path& file);
bool is_marker_file(const Path& file);

/// Reads a skeleton's motion from BVH, MVNX, AMC, a sensor table, glTF, FBX or COLLADA. `hints` gets what the file says
/// of its unit and its sensors.
Result<Bvh> read_skeleton_motion(const Path& file, const ImportOptions& options, CaptureHints& hints);

/// Reads any of those, or fits the markers of a C3D or TRC file. Later `maps` override earlier ones.
Result<Performance> read_performance(const Path& file, std::span<const JointMapOverride> maps = {},
                                     const ImportOptions& options = {});

/// Says where the file is cut off, and which limbs it lacks.
std::vector<Error> capture_warnings(const Performance& performance, const std::string& file);

Result<RiggedAvatar> read_avatar(const Path& file, const ImportOptions& options = {});

/// The capture's detected joint map, unit and up axis, for the user to save and correct.
JointMapSpec map_of(const Performance& performance);

}  // namespace crewfit
