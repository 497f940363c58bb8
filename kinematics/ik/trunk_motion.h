#pragma once

#include "core/optimise/quadratic_program.h"
#include "kinematics/body/body.h"
#include "kinematics/ik/goal.h"

namespace crewfit {

/// The parameters that place everything but the limbs: the pelvis's translation and rotation from its start (3 + 3),
/// the three sections of the spine (3 each), and each shoulder girdle's protraction and elevation.
constexpr int trunk_parameter_count = 19;
using TrunkProgram = QuadraticProgram<trunk_parameter_count>;
using TrunkVector = TrunkProgram::Vector;
using TrunkBounds = TrunkProgram::Bounds;

namespace trunk_parameter {
constexpr Eigen::Index travel = 0;
constexpr Eigen::Index turn = 3;
constexpr Eigen::Index section(Section which) { return 6 + 3 * static_cast<Eigen::Index>(which); }
constexpr Eigen::Index girdle(Side side) { return 15 + 2 * static_cast<Eigen::Index>(side); }
}  // namespace trunk_parameter

/// The geometric Jacobian of the trunk's parameters in one pose, with the limbs' angles held fixed.
class TrunkJacobian {
 public:
  TrunkJacobian(const Body& body, const Quat& heading, const TrunkVector& parameters, const Pose& pose);

  /// J' (force, torque), for a force at a point of `bone`: the gradient of its motion along and about those vectors.
  TrunkVector gradient(Joint bone, const Vec3& point, const Vec3& force, const Vec3& torque = Vec3::Zero()) const;

 private:
  /// The spatial velocities of three angles: the angular part of each, and the linear part at the world's origin.
  struct Twists {
    Mat3 angular;
    Mat3 linear;
  };

  const Pose& pose_;
  Mat3 heading_;
  Twists pelvis_;
  std::array<Twists, 25> vertebrae_;  ///< Cumulative within each section, from its lowest vertebra.
};

/// Maps the trunk's parameters to postures and back, for one body and one starting posture.
class TrunkMotion {
 public:
  TrunkMotion(const Body& body, const Posture& start);

  const TrunkVector& start() const { return start_; }

  /// Bounds for what moves before the trunk does: the neck, and the shoulder girdles within their comfortable range.
  TrunkBounds easy_bounds(const ActiveDofs& dofs) const;
  TrunkBounds full_bounds(const ActiveDofs& dofs) const;

  void apply(const TrunkVector& parameters, Posture& posture) const;

  /// The inverse of `apply`, for a posture that came from this start.
  TrunkVector parameters_of(const Posture& posture) const;

  TrunkJacobian jacobian(const TrunkVector& parameters, const Pose& pose) const {
    return {body_, heading_, parameters, pose};
  }

  /// Each parameter's regularisation weight, in metres per radian squared or per metre. A larger weight moves less, so
  /// these set how a reach is shared among the joints. They are estimates.
  static const TrunkVector& regularisation();

 private:
  const Body& body_;
  Transform start_root_;
  Quat heading_;
  TrunkVector start_;
};

}  // namespace crewfit
