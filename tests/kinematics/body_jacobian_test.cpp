#include "kinematics/ik/body_jacobian.h"

#include <gmock/gmock.h>

#include "kinematics/collision/self_collision.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

TEST(BodyJacobian, AgreesWithFiniteDifferences) {
  const Body body = make_body(Sex::female, 50.0);
  const Posture start = standing_posture(body, {1, 2, 0}, 0.7);
  const TrunkMotion motion(body, start);
  const HandMorph morph{start.hands, {{hand_shape_for(Grip::hand), hand_shape_for(Grip::pinch)}}};
  BodyVector bent = BodyVector::Constant(0.1);
  for (const LimbId limb : all_limbs) {
    bent.segment<3>(body_variable::root(limb)) << 0.1 * sign_of(side_of(limb)), -0.7, 0.05;
    bent[body_variable::hinge(limb)] = 0.25;
  }
  const BodyState state = stepped(body, motion, morph, {start, motion.start()}, bent, whole_body);
  const Pose pose = pose_of(body.skeleton, state.posture);
  const BodyJacobian jacobian(body, motion, morph, state, pose, whole_body);

  Random random(2);
  constexpr double nudge = 1e-6;
  for (const Joint bone : {Joint::l_index3, Joint::r_thumb2, Joint::r_elbow, Joint::l_midtarsal, Joint::r_knee,
                           Joint::skullbase, Joint::vt8})
    for (Eigen::Index j = 0; j + 1 < body_variable_count; ++j) {
      const Vec3 local = random_vector(random, 0.05);
      const Vec3 push = random_vector(random).normalized();
      const Pose moved =
          pose_of(body.skeleton, stepped(body, motion, morph, state, BodyVector::Unit(j) * nudge, whole_body).posture);
      // Each vertebra is taken to turn about its own axes, which is out by a little once it is bent.
      EXPECT_NEAR(jacobian.gradient(bone, pose[bone] * local, push)[j],
                  push.dot(moved[bone] * local - pose[bone] * local) / nudge, j < trunk_parameter_count ? 0.01 : 1e-4)
          << joint_names[bone] << ", variable " << j;
    }
}

TEST(SelfCollision, TheTableIsTheSameBothWaysAndAStandingBodyIsFree) {
  for (const Sex sex : both_sexes) {
    const Body body = make_body(sex, 50.0);
    for (const BodyCapsule& a : body.capsules.all)
      for (const BodyCapsule& b : body.capsules.all) ASSERT_EQ(allowed_overlap(a, b), allowed_overlap(b, a));
    Posture posture = standing_posture(body);
    EXPECT_LT(self_penetration(body.capsules.all, body.capsules.all, pose_of(body.skeleton, posture)).depth, 0.002);
    set_limb(posture, LimbId::left_hand, {.root = about_x(-0.4)});
    EXPECT_GT(self_penetration(body.capsules.all, body.capsules.all, pose_of(body.skeleton, posture)).depth, 0.03);
  }
}

}  // namespace
}  // namespace crewfit
