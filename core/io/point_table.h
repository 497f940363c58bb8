#pragma once

#include <vector>

#include "core/geometry/transform.h"
#include "core/io/files.h"

namespace crewfit {

/// Reads points from the columns x, y and z, or from three columns with no header. The default unit is the metre.
Result<std::vector<Vec3>> parse_points(std::string_view bytes, const std::string& file);
Result<std::vector<Vec3>> read_points(const Path& file);

}  // namespace crewfit
