#pragma once

#include "kinematics/solver/limb_fit.h"
#include "kinematics/solver/surroundings.h"
#include "kinematics/solver/suspects.h"

namespace crewfit {

/// What a limb with a goal must keep out of. The trunk always keeps out of everything.
enum class LimbsAvoid : std::uint8_t { everything, own_seat, nothing };

struct Obstruction {
  Penetration deepest;
  Joint bone = Joint::humanoid_root;  ///< Which of the body's bones is that deep.
  double total = 0.0;                 ///< Over all capsules: a smoother guide for a search.

  bool is_clear() const { return deepest.depth <= touch_tolerance; }
  bool is_past(double enough) const { return total >= enough && !is_clear(); }
  void add(const Penetration& found, Joint where);
};

/// Finds a way for one limb round the scene and the rest of the body, which stay as they are in the pose given.
class LimbClearance {
 public:
  /// `busy` marks the other limbs that have goals of their own. An idle forearm would be moved out of the way.
  LimbClearance(const Body& body, const Surroundings* surroundings, LimbsAvoid avoid, const LimbTask& task,
                const Pose& pose, const PerLimb<bool>& busy = {});

  /// Of the limb as it is in `pose`, digits included. It stops counting once it is not clear and the total passes
  /// `enough`.
  Obstruction obstruction(const Pose& pose, double enough = any_depth) const;

  /// Tries other swivels and other wrists or ankles, the most comfortable first, until one meets the goal and is clear.
  /// Leaves that or the least obstructed in `fit`, `posture` and `pose`.
  Obstruction search(LimbFit& fit, Posture& posture, Pose& pose) const;

 private:
  struct OwnCapsule {
    Capsule capsule;
    Vec3 middle;
    double bound;
  };

  void add_own(std::size_t first, std::size_t end, const Pose& pose);
  Penetration against_self(const Capsule& capsule) const;
  Penetration against_all(std::size_t index, Capsule capsule) const;
  Obstruction obstruction_at_least(const Pose& pose, double enough) const;

  const Body& body_;
  const Surroundings* surroundings_;
  LimbsAvoid avoid_;
  const LimbTask& task_;
  std::array<OwnCapsule, 72> own_;
  std::size_t own_count_ = 0;
  mutable Suspects suspects_;
};

}  // namespace crewfit
