#pragma once

#include "behaviors/grasp/closing.h"
#include "study/run/run_study.h"

namespace crewfit {

/// A plain solid of the form and usual size that a grasp is made for, and a hand's place at it.
struct Specimen {
  Specimen(const Body& body, const GraspType& type, Side side);
  Specimen(const Specimen&) = delete;
  Specimen& operator=(const Specimen&) = delete;

  GraspPose grasp_pose;
  Mesh mesh;
  TriangleTree tree;
  GraspScene grasp_scene;
};

/// The skin of one hand and its wrist.
Mesh hand_mesh(const Body& body, const Skin& skin, Side side, const HandState& state);

/// Measured on the skin's own points, with none of the capsules that the hand feels with.
struct GripAudit {
  double deepest = 0.0;          ///< Of any finger, from its knuckle outwards.
  double palm_deepest = 0.0;     ///< Of the palm and the ball of the thumb.
  std::array<double, 5> gaps{};  ///< Of each digit, up to 50 mm.
};
GripAudit audit_grip(const Body& body, const Skin& skin, Side side, const HandState& state, const Obstacles& solids);

HandState hand_at(const StudyRun& run, Side side, double time, std::size_t member = 0);

/// Of either hand in the scene, over the whole timeline at 20 Hz.
double deepest_finger(const StudyRun& run);

/// Every task that failed, with what was ruled out.
std::string failures(const StudyRun& run);

}  // namespace crewfit
