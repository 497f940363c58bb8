#pragma once

#include "study/document/study.h"

namespace crewfit {

/// Applies the splits in order, with the unit and axes of `spec`. An error has the split's location in the study, but
/// no file name.
Result<Model> with_splits(Model model, const MeshSpec& spec, const std::vector<PartSplit>& splits);

}  // namespace crewfit
