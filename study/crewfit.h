#pragma once

#include <filesystem>
#include <string>
#include <vector>

// The one public header: what it declares keeps working in every later release. It needs no other of ours.

namespace crewfit {

struct StudyAnswer {
  bool passed = false;  ///< Every check passed, and every task was done.
  std::string results;  ///< What `crewfit run` writes as results.json. Empty if there is an error.
  std::string error;    ///< The file, the place and the cause.
};

/// Reads and runs a study. Files that are not beside it are looked for in `asset_folders`.
StudyAnswer answer_study(const std::filesystem::path& file,
                         const std::vector<std::filesystem::path>& asset_folders = {});

}  // namespace crewfit
