#pragma once

#include "core/io/files.h"
#include "core/scene/model.h"

namespace crewfit {

/// STEP or IGES, by the extension. May abort or hang on a damaged file: call it only in the importer program.
Result<Model> read_cad(const Path& file);

}  // namespace crewfit
