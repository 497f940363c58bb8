#pragma once

#include "core/io/files.h"

namespace crewfit {

/// The bytes of a zip archive of these files.
std::string zipped(const NamedFiles& files);

/// Sheets of rows of cells. A cell that is a number is stored as one.
using Cells = std::vector<std::vector<std::string>>;
using Sheets = std::vector<std::pair<std::string, Cells>>;

/// With shared strings, as Excel saves it.
std::string xlsx_of(const Sheets& sheets);
/// With equal rows stored once, as LibreOffice saves it.
std::string ods_of(const Sheets& sheets);

}  // namespace crewfit
