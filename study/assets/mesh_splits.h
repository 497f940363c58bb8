#pragma once

#include "study/document/study.h"

namespace crewfit {

/// Applies the splits of `spec` in order. An error has the split's location in the study, but no file name.
Result<Model> with_splits(Model model, const MeshSpec& spec);

}  // namespace crewfit
