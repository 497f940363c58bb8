#pragma once

#include "kinematics/collision/limb_use.h"

namespace crewfit {

/// The deepest overlap of one limb in a pose, with the scene or the rest of the body, and the sum over its capsules.
struct LimbOverlap {
  Penetration deepest;
  Joint bone = Joint::humanoid_root;
  double total = 0.0;
  Capsule capsule;  ///< In that bone's frame, if it is in a face.

  bool is_clear() const { return deepest.depth <= touch_tolerance; }
};

/// For a pose that is tried once. Only the `others` of the body are in the way. It stops counting once the limb is not
/// clear and the total passes `enough`.
LimbOverlap limb_overlap(const Body& body, const Surroundings& surroundings, const Pose& pose, LimbId limb,
                         const LimbUse& use = {.is_working = true}, Channels others = whole_body,
                         double enough = any_depth);

/// Says whether `limb_overlap` is clear, for one pose of a limb after another. Like poses are stopped by like things,
/// so the faces that stopped the last few are tried before the scene is asked.
class LimbScreen {
 public:
  LimbScreen(const Body& body, const Surroundings& surroundings, LimbId limb, const LimbUse& use, Channels others)
      : body_(body), surroundings_(surroundings), limb_(limb), use_(use), others_(others) {}

  bool is_clear(const Pose& pose);

 private:
  struct Witness {
    Joint bone;
    Capsule local;  ///< Its radius is as near as the face may come.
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
