#pragma once

#include "core/io/files.h"

namespace crewfit {

/// A table as text: a whole text file, or one sheet of a workbook.
struct Sheet {
  std::string name;  ///< Empty for a text file.
  std::string bytes;

  /// An error of its table, with the sheet named.
  Error placed(Error error) const;
};

bool is_workbook(const Path& file);
bool is_table_file(const Path& file);

/// Of a workbook, each sheet that has a number under a known column or, if none has, the first. `notes` gets a word on
/// each sheet with numbers that is passed over, and on each that is taken beside another.
Result<std::vector<Sheet>> read_sheets(const Path& file, std::uintmax_t size_limit,
                                       const std::function<bool(std::string_view)>& is_known_column,
                                       std::vector<Error>* notes = nullptr);

/// The same, where a second sheet would be lost, and so is refused.
Result<Sheet> read_sheet(const Path& file, std::uintmax_t size_limit,
                         const std::function<bool(std::string_view)>& is_known_column);

}  // namespace crewfit
