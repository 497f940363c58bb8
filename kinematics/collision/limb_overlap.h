#pragma once

#include "kinematics/collision/limb_use.h"

namespace crewfit {

/// One limb's penetration of the scene or the rest of the body: the deepest, and the sum over its capsules.
struct LimbOverlap {
  Penetration deepest;
  Joint bone = Joint::humanoid_root;
  double total = 0.0;
  Capsule capsule;  ///< The deepest capsule in `bone`'s frame, if it penetrates the scene.

  bool is_clear() const { return deepest.depth <= touch_tolerance; }
};

/// A discrete collision test of one limb, against the scene and the `others` channels of the body. It stops early once
/// the limb is not clear and the total reaches `enough`.
LimbOverlap limb_overlap(const Body& body, const Surroundings& surroundings, const Pose& pose, LimbId limb,
                         const LimbUse& use = {.is_working = true}, Channels others = whole_body,
                         double enough = any_depth);

/// Tests whether `limb_overlap` is clear for many poses of one limb. Similar poses hit the same faces, so the latest
/// witness faces are tried before the scene is queried.
class LimbCollisionCache {
 public:
  LimbCollisionCache(const Body& body, const Surroundings& surroundings, LimbId limb, const LimbUse& use,
                     Channels others)
      : body_(body), surroundings_(surroundings), limb_(limb), use_(use), others_(others) {}

  bool is_clear(const Pose& pose);

 private:
  struct Witness {
    Joint bone;
    Capsule local;  ///< Its radius is the least distance allowed from the face.
    Triangle face;
  };

  const Body& body_;
  const Surroundings& surroundings_;
  LimbId limb_;
  LimbUse use_;
  Channels others_;
  std::vector<Witness> witnesses_;
};

}  // namespace crewfit
