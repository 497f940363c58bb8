#pragma once

#include "reach/stance/stance.h"

namespace crewfit {

/// Casts rays against one person's occluders: the opaque parts of the scene, other crew and their own body.
class Sightlines {
 public:
  /// The `looked_at` parts do not occlude, nor does a finger that is on `point`. Nor does the forearm of an idle arm,
  /// which the person would move out of the way.
  Sightlines(const Stance& stance, const Scene& scene, std::vector<PartId> looked_at = {},
             const std::optional<Vec3>& point = {});

  /// The first occluder on the line, ignoring the ground plane. `with_head` is for rays reflected by a mirror.
  std::optional<SurfaceHit> first_along(const Segment& line, bool with_head = false) const;

  /// Whether nothing is in the way, however far.
  bool sees_out(const Vec3& eye, const Vec3& direction) const;

  /// Visits every opaque face, in the world. Other crew are given as rectangles that cover them, as seen from `eye`.
  /// The person's own body is left out.
  void visit_occluders(const Vec3& eye, const std::function<void(PartId, const Triangle&)>& visit) const;

  /// A ray length in metres that is beyond any cabin or nose.
  static constexpr double outside = 30.0;

 private:
  struct BodyOccluder {
    Capsule capsule;
    PartId part = no_part;
    Vec3 middle = capsule.axis.at(0.5);
    double bound = capsule.radius + (capsule.axis.to - capsule.axis.from).norm() / 2;
  };

  Obstacles solids_;
  PartFilter is_opaque_;
  std::vector<BodyOccluder> flesh_;
  std::size_t head_count_ = 0;  ///< The head's capsules come first in `flesh_`.
};

}  // namespace crewfit
