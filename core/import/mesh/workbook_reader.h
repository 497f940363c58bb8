#pragma once

#include "core/import/source_file.h"

namespace crewfit {

/// Reads an .xlsx or .ods file. Returns each sheet's name and then its cells as CSV, each ended by a zero byte. A
/// hidden sheet has no cells.
std::string read_workbook(const SourceFile& source);

}  // namespace crewfit
