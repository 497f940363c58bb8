#pragma once

#include "core/base/result.h"
#include "core/scene/rig.h"

struct aiScene;

namespace crewfit {

/// Extracts the skeleton, skin and animation. An error has only `what` set.
Result<Rig> rig_of(const aiScene& scene);

}  // namespace crewfit
