#pragma once

#include <chrono>
#include <optional>

#include "core/base/progress.h"
#include "core/io/files.h"
#include "core/scene/model.h"
#include "core/scene/rig.h"

namespace crewfit {

constexpr std::uintmax_t model_size_limit = 2048 * megabyte;

struct ImportOptions {
  Path importer = shipped_path("crewfit-import");

  /// By default 8 s plus 1 s per megabyte. CAD must be tessellated, and gets 20 s plus 20 s per megabyte.
  std::optional<std::chrono::milliseconds> time_limit;
  Path cad_importer = shipped_path("crewfit-import-cad");
  std::string encoding;  ///< The code page of the file's names, where they are not Unicode.
};

/// Reads a mesh or CAD file in a separate process, so that a crash or hang in the reader becomes an error.
Result<Model> import_model(const Path& file, const ImportOptions& options = {}, Progress* progress = nullptr);

/// Reads a file's skeleton, skin and animation in the same way.
Result<Rig> import_rig(const Path& file, const ImportOptions& options = {});

}  // namespace crewfit
