#pragma once

#include "kinematics/anthropometry/column_map.h"

namespace crewfit {

/// A guess at what a survey's unknown columns and codes mean. A column is proposed only if both its name and its values
/// suit a dimension. That cannot show that it was measured as in ANSUR II, so a person must check it.
Result<ColumnMap> propose_column_map(std::string_view bytes, const std::string& file);
Result<ColumnMap> propose_column_map(const Path& survey);

}  // namespace crewfit
