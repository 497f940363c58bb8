#pragma once

#include "core/geometry/transform.h"

namespace crewfit {

/// What a seat says about sitting in it, in its object's frame. It faces +x.
struct Seat {
  Vec3 sit_point = Vec3::Zero();    ///< Where pan meets back, on the midline.
  Vec3 knee_point = Vec3::UnitX();  ///< The pan's front edge, on the midline.
  double back_angle = 0.0;          ///< From vertical, leaning back.
  Range travel_x;
  Range travel_z;

  Vec3 pan_direction() const;
  Vec3 pan_normal() const;
  Vec3 back_direction() const;
  Vec3 back_normal() const;

  /// The nearest position within the travel. A position is (dx, dz).
  Vec2 within_travel(const Vec2& position) const;

  bool operator==(const Seat&) const = default;
};

enum class Harness : std::uint8_t { locked, unlocked, none };
constexpr std::array<std::string_view, 3> harness_names{"locked", "unlocked", "none"};

}  // namespace crewfit
