#pragma once

#include "core/import/source_file.h"
#include "core/scene/model.h"
#include "core/scene/rig.h"

namespace crewfit {

/// What one importer program can read. Each may throw, abort or hang on a damaged file.
struct Readers {
  Model (*model)(SourceFile source) = nullptr;
  Result<Rig> (*rig)(SourceFile source) = nullptr;
  std::string (*sheets)(const SourceFile& source) = nullptr;
};

/// The `main` of an importer program. `PROGRAM --model|--rig|--sheets ENCODING FILE` writes its result to standard
/// output, or the error to standard error.
int run_importer(int argc, char** argv, const Readers& readers);

}  // namespace crewfit
