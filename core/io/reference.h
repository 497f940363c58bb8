#pragma once

#include <string>
#include <variant>

#include "core/geometry/transform.h"

namespace crewfit {

/// Where a value was read from, for error messages. Comparisons ignore it.
struct Origin {
  std::string place;

  bool operator==(const Origin& /*other*/) const { return true; }
};

/// A name or pattern that refers to something else.
struct Reference {
  std::string text;
  Origin origin;

  bool operator==(const Reference&) const = default;
};

/// A site ("cabin.throttle") or a point in the world.
using TargetSpec = std::variant<Reference, Vec3>;

}  // namespace crewfit
