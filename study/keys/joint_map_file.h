#pragma once

#include "study/document/study.h"

namespace crewfit {

Result<MapSpec> read_joint_map(const Path& file);
std::string format_joint_map(const MapSpec& map);

}  // namespace crewfit
