#pragma once

#include "kinematics/collision/body_collision.h"
#include "kinematics/ik/body_jacobian.h"
#include "kinematics/ik/posture_problem.h"

// The rows of the contact solver's quadratic program. Each is a constraint linearised at one posture, in metres.

namespace crewfit {

/// The residual of one goal in a pose, in the world frame.
struct GoalError {
  Joint bone = Joint::humanoid_root;
  Vec3 point = Vec3::Zero();
  Vec3 place = Vec3::Zero();  ///< From the point to where it should be.
  Vec3 turn = Vec3::Zero();   ///< A rotation vector.

  double size() const { return std::max(place.norm(), metres_per_radian * turn.norm()); }
};

/// The channel that must move to meet a goal.
Channel channel_for(const Goal& goal);

GoalError error_of(const Body& body, const Goal& goal, const Pose& pose);

/// Adds the rows that meet a goal. For a goal on a surface, `sliding` is the weight of motion along that surface.
void add_goal_rows(const Goal& goal, const GoalError& error, const BodyJacobian& jacobian, double weight,
                   double sliding, BodyProgram& program);

/// Bounds a variable's step so that it stays in its range, or gets no further out of it.
void bound_variable(Eigen::Index variable, const Range& range, double now, BodyProgram::Bounds& room);
void hold_all_but(Channels moving, BodyProgram::Bounds& room);

/// Keeps the toes where they are, while the heel may lift.
void add_planted_rows(Joint toes, const Transform& planted, const Pose& pose, const BodyJacobian& jacobian,
                      BodyProgram& program);

/// Adds the swing and twist limits of the limb's two ball joints, and a plantarflexion limit if it `presses` a pedal.
void add_limit_rows(const Body& body, LimbId limb, const LimbAngles& angles, bool presses, BodyProgram& program);

/// Limits hip flexion by knee flexion, for a leg with a goal.
void add_hamstring_row(const Body& body, LimbId leg, const LimbAngles& angles, BodyProgram& program);

/// Keeps the centre of mass over the support by trunk, standing legs and `working` channels: idle arms do not help.
void add_balance_rows(const Body& body, const Balance& balance, const Posture& posture, const Pose& pose,
                      const BodyJacobian& jacobian, Channels working, BodyProgram& program);

/// The gradient of a contact's gap.
BodyVector gradient_of(const Contact& contact, const BodyJacobian& jacobian);

/// Penalty weights that make a row effectively hard. Contacts and joint limits take the higher one.
constexpr double hard_weight = 100.0;
constexpr double contact_weight = 300.0;

}  // namespace crewfit
