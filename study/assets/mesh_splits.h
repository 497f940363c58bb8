#pragma once

#include "study/document/study.h"

namespace crewfit {

/// The model with the mesh's splits made, in order. The error has the split's place, but no file.
Result<Model> with_splits(Model model, const MeshSpec& spec);

}  // namespace crewfit
