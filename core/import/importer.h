#pragma once

#include "core/io/files.h"
#include "core/scene/model.h"

namespace crewfit {

/// The whole of an importer program: `PROGRAM FILE` writes the packed model to standard output, or the reason to
/// standard error.
int run_importer(int argc, char** argv, Result<Model> (*read)(const Path&));

}  // namespace crewfit
