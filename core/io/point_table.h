#pragma once

#include <vector>

#include "core/geometry/transform.h"
#include "core/io/files.h"

namespace crewfit {

/// A table with the columns x, y and z, or three columns with no header. They are metres unless a unit is stated.
Result<std::vector<Vec3>> parse_points(std::string_view bytes, const std::string& file);
Result<std::vector<Vec3>> read_points(const Path& file);

}  // namespace crewfit
