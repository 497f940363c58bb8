#pragma once

#include <chrono>
#include <optional>

#include "core/io/files.h"
#include "core/scene/model.h"

namespace crewfit {

constexpr std::uintmax_t model_size_limit = 2048 * megabyte;

struct ImportOptions {
  Path importer = program_folder() / "crewfit-import";
  std::optional<std::chrono::milliseconds> time_limit;  ///< By default 8 s, and 1 s more for each megabyte.
};

/// Reads a mesh file in a process of its own, so that a file which crashes or hangs the reader costs only an error.
Result<Model> import_model(const Path& file, const ImportOptions& options = {});

}  // namespace crewfit
