#pragma once

#include "core/io/files.h"

namespace crewfit {

/// A table as text: a whole text file, or one sheet of a workbook.
struct Sheet {
  std::string name;  ///< Empty for a text file.
  std::string bytes;

  /// Adds the sheet's name to an error's location.
  Error placed(Error error) const;
};

bool is_workbook(const Path& file);
bool is_table_file(const Path& file);

/// Reads a text file, or each sheet of a workbook that has a number in a known column (or else its first sheet).
/// `notes` receives a warning for each sheet that is hidden, skipped although it has numbers, or added to another.
Result<std::vector<Sheet>> read_sheets(const Path& file, std::uintmax_t size_limit,
                                       const std::function<bool(std::string_view)>& is_known_column,
                                       std::vector<Error>* notes = nullptr);

/// As `read_sheets`, but more than one matching sheet is an error.
Result<Sheet> read_sheet(const Path& file, std::uintmax_t size_limit,
                         const std::function<bool(std::string_view)>& is_known_column);

}  // namespace crewfit
