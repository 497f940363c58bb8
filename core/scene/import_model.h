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

  /// By default 8 s, and 1 s more for each megabyte. CAD must be meshed, and gets 20 s and 20 s a megabyte.
  std::optional<std::chrono::milliseconds> time_limit;
  Path cad_importer = shipped_path("crewfit-import-cad");
  std::string encoding;  ///< The code page of the file's names, where they are not Unicode.
};

/// Reads a mesh or CAD file in a process of its own, so that a file which crashes or hangs the reader costs only an
/// error.
Result<Model> import_model(const Path& file, const ImportOptions& options = {}, Progress* progress = nullptr);

/// Likewise, for its skeleton, skin and animation.
Result<Rig> import_rig(const Path& file, const ImportOptions& options = {});

}  // namespace crewfit
