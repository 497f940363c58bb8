#pragma once

#include "core/import/source_file.h"

namespace crewfit {

/// Of an .xlsx or .ods file: each sheet's name, and then its cells as comma-separated text, each ended by a zero byte.
/// A hidden sheet has no cells.
std::string read_workbook(const SourceFile& source);

}  // namespace crewfit
