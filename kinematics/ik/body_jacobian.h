#pragma once

#include "kinematics/ik/trunk_motion.h"
#include "kinematics/skeleton/channels.h"

namespace crewfit {

/// The contact solver's variables: the trunk's parameters, then eight for each limb, then one of padding.
constexpr int body_variable_count = 52;
using BodyProgram = QuadraticProgram<body_variable_count>;
using BodyVector = BodyProgram::Vector;

namespace body_variable {
/// A rotation vector at the shoulder or hip, in the frame of the chest or pelvis.
constexpr Eigen::Index root(LimbId limb) { return trunk_parameter_count + 8 * static_cast<Eigen::Index>(limb); }
constexpr Eigen::Index hinge(LimbId limb) { return root(limb) + 3; }
/// A rotation vector at the wrist or ankle, in the frame of the forearm or shin.
constexpr Eigen::Index end(LimbId limb) { return root(limb) + 4; }
/// The toes' angle, or the hand's progress along its `HandMorph`, from 0 to 1.
constexpr Eigen::Index digits(LimbId limb) { return root(limb) + 7; }

/// The channel that a variable moves. A girdle goes with its arm.
constexpr Channel channel(Eigen::Index variable) {
  if (variable >= trunk_parameter_count) return static_cast<Channel>((variable - trunk_parameter_count) / 8);
  if (variable >= trunk_parameter::girdle(Side::left))
    return variable < trunk_parameter::girdle(Side::right) ? Channel::left_arm : Channel::right_arm;
  return variable >= trunk_parameter::section(Section::neck) ? Channel::head : Channel::trunk;
}
}  // namespace body_variable

/// The contact solver's iterate.
struct BodyState {
  Posture posture;
  TrunkVector trunk;
  PerSide<double> morphed{};  ///< Each hand's progress along its `HandMorph`, from 0 to 1.
};

/// The two shapes between which each hand is interpolated.
struct HandMorph {
  PerSide<HandShape> from;
  PerSide<HandShape> to;
};

/// Integrates a step and clamps the limbs to their joint limits. Only the `moving` channels change.
BodyState stepped(const Body& body, const TrunkMotion& motion, const HandMorph& morph, BodyState state,
                  const BodyVector& step, Channels moving);

/// The step that leads from a state to a posture, ignoring hand shapes.
BodyVector step_between(const TrunkMotion& motion, const BodyState& from, const Posture& to);

/// The body's geometric Jacobian in one state.
class BodyJacobian {
 public:
  BodyJacobian(const Body& body, const TrunkMotion& motion, const HandMorph& morph, const BodyState& state,
               const Pose& pose, Channels moving);

  /// J' (force, torque), for a force at a point of `bone`: the gradient of its motion along and about those vectors.
  BodyVector gradient(Joint bone, const Vec3& point, const Vec3& force, const Vec3& torque = Vec3::Zero()) const;

 private:
  struct LimbAxes {
    Mat3 root;
    Vec3 hinge;
    Mat3 end;
    /// The Jacobian of the shoulder's centre: two columns for the girdle's angles, three for its coupling to the arm.
    Eigen::Matrix<double, 3, 5> shoulder;
    std::array<Vec3, 15> digits;  ///< Each finger joint's angular velocity per unit of morph.
    bool changes_shape;
  };

  void set_arm(const Skeleton& skeleton, const HandMorph& morph, const BodyState& state, Side side);
  double morph_gradient(Side side, Joint bone, const Vec3& point, const Vec3& force) const;

  const Pose& pose_;
  Channels moving_;
  std::optional<TrunkJacobian> trunk_;
  PerLimb<LimbAxes> limbs_;
};

}  // namespace crewfit
