#pragma once

#include "core/scene/import_model.h"
#include "kinematics/capture/stand_in.h"
#include "study/document/study.h"

namespace crewfit {

/// The user's joint-map overrides, and the file that they came from, for error messages.
struct StatedMap {
  MapSpec map;
  Path file;

  bool operator==(const StatedMap&) const = default;
};

/// Reads a motion capture from BVH, a sensor table, glTF, FBX or COLLADA. Later `maps` override earlier ones.
Result<Performance> read_performance(const Path& file, std::span<const StatedMap> maps = {},
                                     const ImportOptions& options = {});

Result<StandIn> read_stand_in(const Path& file, const ImportOptions& options = {});

/// The capture's detected joint map, unit and up axis, for the user to save and correct.
MapSpec map_of(const Performance& performance);

}  // namespace crewfit
