#pragma once

#include "core/import/source_file.h"
#include "core/scene/model.h"
#include "core/scene/rig.h"

namespace crewfit {

/// May abort or hang on a damaged file: call them only in the importer program.
Model read_with_assimp(SourceFile source);
Result<Rig> read_rig_with_assimp(SourceFile source);

}  // namespace crewfit
