#pragma once

#include <array>
#include <span>

#include "core/geometry/transform.h"

namespace crewfit {

/// The direction of every limb bone in its own frame.
inline Vec3 bone_axis() { return -Vec3::UnitZ(); }

/// The direction of a hanging bone raised by `elevation` towards `heading` (0 is forward, pi / 2 is left).
Vec3 swing_direction(double heading, double elevation);

/// The twist angle of the swing-twist decomposition about the bone's axis.
double twist_of(const Quat& rotation);

/// The limits of a ball joint: a spherical polygon for the swing and a range for the twist (Baerlocher and Boulic
/// 2000). Both are measured from a central direction, which puts the twist's singularity far outside the polygon.
class SwingTwistLimit {
 public:
  static constexpr std::size_t corner_limit = 16;

  SwingTwistLimit() = default;

  /// The corners go once round the centre, either way. With `twist_first` the polygon turns with the twist, as a
  /// wrist's does with pronation. The inward twist limit widens by the dot product of `inward_ease` and the bone's
  /// direction.
  SwingTwistLimit(const Vec3& centre, std::span<const Vec3> corners, Range twist, bool twist_first,
                  const Vec3& inward_ease = Vec3::Zero());

  /// Roughly the radians by which the rotation is outside the limits; zero or less inside them.
  double violation(const Quat& rotation) const { return centred_violation(from_centre_ * rotation); }
  double centred_violation(const Quat& centred) const { return centred_violations(centred).maxCoeff(); }
  /// The violation of each limit: low twist, high twist, this edge of the polygon, and its two neighbours. A neighbour
  /// beyond a concave corner does not constrain the swing here, and is given as -pi.
  Eigen::Vector<double, 5> violations(const Quat& rotation, std::size_t edge) const;
  /// The edge of the polygon whose sector, seen from the centre, holds the swing.
  std::size_t edge_towards(const Quat& rotation) const;
  Quat centred(const Quat& rotation) const { return from_centre_ * rotation; }

  /// Projects the swing and the twist each onto its nearest limit. A legal rotation is unchanged.
  Quat clamp(const Quat& rotation) const;

  SwingTwistLimit for_other_side() const;

  /// A copy with the twist range, and each corner's angle from hanging, scaled by `share`.
  SwingTwistLimit narrowed(double share) const;

  const Range& twist() const { return twist_; }

 private:
  Vec3 centred_violations(const Quat& centred) const;
  Vec3 swing_of(const Quat& centred) const;
  double swing_violation(const Vec3& direction) const;
  Vec3 nearest_on_edge(const Vec3& direction) const;
  std::array<Vec3, corner_limit> corners_from_hanging() const;

  Vec3 centre_ = bone_axis();
  Quat from_centre_ = Quat::Identity();
  std::array<Vec3, corner_limit + 1> corners_;  ///< Anticlockwise about z in the centre's frame; the first repeats.
  std::array<Vec3, corner_limit> outward_;      ///< The outward normal of each edge's great circle.
  std::size_t count_ = 0;
  Range twist_;
  Vec2 half_low_ = Vec2::UnitX();  ///< Cosine and sine of half of each twist limit.
  Vec2 half_high_ = Vec2::UnitX();
  bool twist_first_ = false;
  Vec3 low_ease_ = Vec3::Zero();  ///< In the centre's frame. One of the two is zero, by side.
  Vec3 high_ease_ = Vec3::Zero();
};

}  // namespace crewfit
