#pragma once

#include "kinematics/capture/foot_locking.h"

namespace crewfit {

/// A correction to one limb: a rotation vector at its root, in the chest's or pelvis's frame, and added flexion.
struct LimbNudge {
  Vec3 root = Vec3::Zero();
  double hinge = 0.0;
};

/// Pushes one limb out of the rest of its body and the floor, in one posture, by damped least squares.
class LimbDepenetrator {
 public:
  LimbDepenetrator(const Body& body, LimbId limb);

  /// Places the rest of the body from this posture.
  void set(const Posture& posture);

  /// Adds to `nudge` the least correction that frees the limb, and returns the remaining depth. At a `looseness` of 0
  /// the hand or foot stays fixed, and only the elbow or knee moves.
  double push_out(const Posture& posture, double looseness, LimbNudge& nudge, int steps = 8);

 private:
  struct Piece {
    BodyCapsule own;
    Capsule capsule;
    Vec3 middle = Vec3::Zero();
    double bound = 0.0;
  };
  struct Touch {
    Vec3 point;
    Vec3 contact_normal;
    double depth;
    bool is_lower;
  };

  static void add_pieces(std::span<const BodyCapsule> capsules, std::vector<Piece>& pieces);
  void place(std::vector<Piece>& pieces) const;
  void find_touches();

  const Body& body_;
  LimbId limb_;
  Pose pose_;
  std::vector<Piece> mine_;
  std::vector<Piece> others_;
  std::vector<Touch> touches_;
};

/// Applies a nudge within the joint limits. A foot keeps its orientation.
void nudge_limb(const Body& body, LimbId limb, const LimbNudge& nudge, Posture& posture);

/// Removes self-collisions over a whole take, easing each correction in and out. With `goals`, the feet stay on their
/// footprints.
void depenetrate_arms(const Body& body, Take& take);
void depenetrate_legs(const Body& body, Take& take, FootGoals* goals = nullptr);

}  // namespace crewfit
