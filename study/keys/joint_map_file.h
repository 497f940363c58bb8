#pragma once

#include "study/document/study.h"

namespace crewfit {

Result<JointMapSpec> read_joint_map(const Path& file);
std::string format_joint_map(const JointMapSpec& map);

}  // namespace crewfit
