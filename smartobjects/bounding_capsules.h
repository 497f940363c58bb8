#pragma once

#include "smartobjects/solid.h"

namespace crewfit {

/// Capsules whose union encloses the object's surface. There are at most `most_attached_capsules`.
std::vector<Capsule> bounding_capsules_of(std::span<const Mesh* const> meshes, const Solid& solid);

}  // namespace crewfit
