#pragma once

#include "core/base/result.h"
#include "core/scene/rig.h"

struct aiScene;

namespace crewfit {

/// The error has only its cause.
Result<Rig> rig_of(const aiScene& scene);

}  // namespace crewfit
