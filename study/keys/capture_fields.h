#pragma once

#include "core/io/json_reader.h"
#include "study/document/study.h"

namespace crewfit {

void read_play(const JsonReader& in, TaskSpec& task);
void add_play(Json& out, const PlaySpec& play);

/// A joint map's own file.
Result<MapSpec> read_joint_map(const Path& file);
std::string format_joint_map(const MapSpec& map);

}  // namespace crewfit
