#pragma once

#include "core/scene/import_model.h"
#include "kinematics/capture/stand_in.h"
#include "study/document/study.h"

namespace crewfit {

/// What the user says about a capture, and the file that they say it in.
struct StatedMap {
  MapSpec map;
  Path file;

  bool operator==(const StatedMap&) const = default;
};

/// A BVH, or the animation of a glTF or FBX file. Of the maps, a later one wins.
Result<Performance> read_performance(const Path& file, std::span<const StatedMap> maps = {},
                                     const ImportOptions& options = {});

Result<StandIn> read_stand_in(const Path& file, const ImportOptions& options = {});

/// All that was worked out about it, to be saved and corrected.
MapSpec map_of(const Performance& performance);

}  // namespace crewfit
