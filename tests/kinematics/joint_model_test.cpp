#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

Quat own_rotation(const Pose& pose, Joint joint) {
  return pose[parent_of(joint)].rotation.conjugate() * pose[joint].rotation;
}
double angle_of(const Quat& rotation) { return degrees(rotation.angularDistance(Quat::Identity())); }

class JointModel : public testing::Test {
 protected:
  Pose with_limb(LimbId limb, const LimbAngles& angles) const {
    Posture posture;
    set_limb(posture, limb, angles);
    return pose_of(body.skeleton, posture);
  }

  Body body = make_body(Sex::male, 50.0);
};

TEST_F(JointModel, TheKneeScrewsHomeOverItsLastTwentyDegreesOnly) {
  for (const Side side : both_sides) {
    const auto outward_turn = [&](double flexion) {
      const Quat knee = own_rotation(with_limb(leg_on(side), {.hinge = radians(flexion)}), hinge_joint(leg_on(side)));
      return sign_of(side) * degrees(twist_of(about_y(radians(-flexion)) * knee));
    };
    for (const double flexion : {20.0, 21.0, 90.0, 135.0}) EXPECT_NEAR(outward_turn(flexion), 0.0, 1e-9);
    for (int flexion = 20; flexion > 0; --flexion) EXPECT_GT(outward_turn(flexion - 1), outward_turn(flexion));
    EXPECT_NEAR(outward_turn(0), 10.0, 1e-9);
  }
}

TEST_F(JointModel, TheAnklePronatesAsItLiftsAndSupinatesAsItPoints) {
  for (const Side side : both_sides) {
    const auto sole_faces_outward = [&](double plantarflexion) {
      return sign_of(side) * (ankle_rotation(radians(plantarflexion), side) * bone_axis()).y();
    };
    EXPECT_GT(sole_faces_outward(-13), 0.02);
    EXPECT_EQ(sole_faces_outward(0), 0.0);
    EXPECT_LT(sole_faces_outward(50), -0.1);
    for (int angle = -13; angle <= 50; ++angle)
      EXPECT_LE(body.skeleton.ranges.limbs[leg_on(side)].end.violation(ankle_rotation(radians(angle), side)), 0.0)
          << angle;
  }
}

TEST_F(JointModel, TheScapulaWaitsThirtyDegreesThenTurnsOneForTwo) {
  // With no protraction, every turn of an abduction is in one plane and the angles simply add.
  body.skeleton.rhythm.back = 0.0;
  for (const double elevation : {10.0, 30.0, 60.0, 90.0, 150.0, 165.0}) {
    const Pose pose = with_limb(LimbId::right_hand, {.root = about_x(radians(-elevation))});
    const double clavicle = angle_of(own_rotation(pose, Joint::r_sternoclavicular));
    const double scapula = angle_of(own_rotation(pose, Joint::r_acromioclavicular));
    const double humerus = angle_of(own_rotation(pose, Joint::r_shoulder));
    EXPECT_NEAR(clavicle + scapula + humerus, elevation, 1e-6);
    EXPECT_NEAR(clavicle + scapula, std::max(0.0, humerus - 30) / 2, 1e-6) << elevation;
    EXPECT_EQ(std::min(clavicle, scapula) > 1, elevation > 31) << "all three joints take part at " << elevation;
  }
}

TEST_F(JointModel, ASectionSharesItsBendAmongItsVertebrae) {
  Posture posture;
  posture.spine[Section::lumbar].y() = radians(37);
  posture.spine[Section::neck].z() = radians(70);
  const Pose pose = pose_of(body.skeleton, posture);
  EXPECT_NEAR(angle_of(pose[Joint::vt1].rotation), 37, 1e-6);
  // The textbook ranges are 17 and 12 of 74 degrees, and the atlas has 38 of the neck's 75 of twist.
  EXPECT_NEAR(angle_of(own_rotation(pose, Joint::vl5)), 8.5, 1e-6);
  EXPECT_NEAR(angle_of(own_rotation(pose, Joint::vl1)), 6.0, 1e-6);
  EXPECT_NEAR(angle_of(own_rotation(pose, Joint::vc1)), 70.0 * 38 / 75, 1e-6);
}

TEST_F(JointModel, OnlyVertebraeFromInitiatorToResistorBend) {
  const auto fully_bent = [&](const SpineStyle& style) {
    const Body styled = make_body(Sex::male, body.dimensions, {}, {.spine = style});
    Posture posture;
    posture.spine[Section::lumbar].y() = posture.spine[Section::thoracic].y() = pi;
    return pose_of(styled.skeleton, constrained(posture, styled.skeleton.ranges));
  };
  const Pose usual = fully_bent({});
  const Pose styled = fully_bent({.initiator = Joint::vt8, .resistor = Joint::vl2, .resistance = 0.6});
  const auto share_at = [&](Joint joint) {
    return angle_of(own_rotation(styled, joint)) / angle_of(own_rotation(usual, joint));
  };
  EXPECT_NEAR(share_at(Joint::vt7), 0.0, 1e-6);
  EXPECT_NEAR(share_at(Joint::vt8), 1.0, 1e-6);
  EXPECT_NEAR(share_at(Joint::vt11), 0.7, 1e-6);
  EXPECT_NEAR(share_at(Joint::vl2), 0.4, 1e-6);
  EXPECT_NEAR(share_at(Joint::vl3), 0.0, 1e-6);
}

TEST_F(JointModel, SwingStopsAtThePolygonAndTwistAtItsRange) {
  const SwingTwistLimit& hip = body.skeleton.ranges.limbs[LimbId::right_foot].root;
  for (const auto& [axis, limit] : {std::pair{Vec3(0, -1, 0), 126.0},
                                    {Vec3(0, 1, 0), 18.0},
                                    {Vec3(-1, 0, 0), 39.0},
                                    {Vec3(1, 0, 0), 31.0},
                                    {Vec3(0, 0, 1), 44.0}}) {
    EXPECT_LT(hip.violation(from_rotation_vector(axis * radians(limit - 0.5))), 0.0) << limit;
    EXPECT_GT(hip.violation(from_rotation_vector(axis * radians(limit + 0.5))), 0.0) << limit;
  }
}

TEST_F(JointModel, AnyRotationIsBroughtWithinAnyRange) {
  Random random(6);
  for (const double share : {1.0, 0.6, 0.05})
    for (const LimbRange& limb : restricted(body.skeleton.ranges, {.all = share}).limbs)
      for (int trial = 0; trial < 3000; ++trial) {
        const SwingTwistLimit& limit = trial % 2 == 0 ? limb.root : limb.end;
        ASSERT_LT(limit.violation(limit.clamp(random_rotation(random))), 1e-8) << share;
      }
}

TEST_F(JointModel, EachJointMovesAsItsKindSays) {
  Random random(7);
  PerJoint<Mat3> spread;
  spread.items.fill(Mat3::Zero());
  for (int trial = 0; trial < 200; ++trial) {
    const Pose pose = pose_of(body.skeleton, constrained(wild_posture(random), body.skeleton.ranges));
    for (std::size_t i = 1; i < joint_count; ++i) {
      const Vec3 turn = rotation_vector(own_rotation(pose, joint_at(i)));
      spread[joint_at(i)] += turn * turn.transpose();
    }
  }
  for (std::size_t i = 1; i < joint_count; ++i) {
    const Joint joint = joint_at(i);
    const auto axes = static_cast<std::size_t>(Eigen::FullPivLU<Mat3>(spread[joint]).setThreshold(1e-6).rank());
    // Two turns in a row, or a coupled one, lean a little towards a further axis.
    const bool may_lean = kind_of(joint) == JointKind::biaxial || joint_names[joint].ends_with("knee");
    EXPECT_GE(spread[joint].norm() < 1e-12 ? 0 : axes, index_of(kind_of(joint))) << joint_names[joint];
    EXPECT_TRUE(may_lean || spread[joint].norm() < 1e-12 || axes == index_of(kind_of(joint))) << joint_names[joint];
  }
}

TEST_F(JointModel, AStudyCanNarrowOneJointOfOnePerson) {
  Mobility mobility;
  mobility.shares[*enum_named<std::size_t>(restrictable_names, "right_shoulder")] = 0.5;
  mobility.hinges[LimbId::left_hand] = Range{radians(30), radians(170)};
  const JointRanges ranges = restricted(body.skeleton.ranges, mobility);
  EXPECT_LT(ranges.limbs[LimbId::right_hand].root.violation(about_y(radians(-84))), 0.0);
  EXPECT_GT(ranges.limbs[LimbId::right_hand].root.violation(about_y(radians(-86))), 0.0);
  EXPECT_LT(ranges.limbs[LimbId::left_hand].root.violation(about_y(radians(-120))), 0.0);
  EXPECT_EQ(ranges.limbs[LimbId::left_hand].hinge, (Range{radians(30), radians(144.6)}));
}

TEST_F(JointModel, AWeakerShoulderLetsTheElbowHangLower) {
  const Body frail = make_body(Sex::male, body.dimensions, {}, {}, 95);
  const auto elbow_height = [](const Body& who) {
    return (solve_limb(who.limb(LimbId::left_hand), {.position = {0.4, 0, 0}}).angles.root * bone_axis()).z();
  };
  EXPECT_LT(elbow_height(frail), elbow_height(body) - 1e-4);
}

}  // namespace
}  // namespace crewfit
