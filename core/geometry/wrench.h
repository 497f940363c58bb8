#pragma once

#include "core/geometry/transform.h"

namespace crewfit {

/// A net force in newtons, with its moment about the world origin in newton metres.
struct Wrench {
  Vec3 force = Vec3::Zero();
  Vec3 moment = Vec3::Zero();

  void add(const Vec3& point, const Vec3& newtons) {
    force += newtons;
    moment += point.cross(newtons);
  }
  Wrench operator+(const Wrench& other) const { return {force + other.force, moment + other.moment}; }
  Vec3 about(const Vec3& point) const { return moment - point.cross(force); }
};

}  // namespace crewfit
