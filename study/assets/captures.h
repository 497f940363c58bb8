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

/// Reads a motion capture from BVH, a sensor table, glTF, FBX or COLLADA. Later `maps` override earlier ones.
Result<Performance> read_performance(const Path& file, std::span<const JointMapOverride> maps = {},
                                     const ImportOptions& options = {});

Result<RiggedAvatar> read_avatar(const Path& file, const ImportOptions& options = {});

/// The capture's detected joint map, unit and up axis, for the user to save and correct.
JointMapSpec map_of(const Performance& performance);

}  // namespace crewfit
