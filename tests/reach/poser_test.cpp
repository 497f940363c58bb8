#include "reach/pose/poser.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "report/results/results.h"
#include "report/wording/wording.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

Pose posed_as(const std::string& keys) {
  const StudyRun run = must(run_keys(R"("crew": [{ "name": "a", )" + keys + " }]"));
  return pose_of(run.world().crew[0].body->skeleton, run.assessment.posed.figures[0].posture);
}

TEST(JointValues, GiveBackThePostureAndItsMirrorImage) {
  const Body body = make_body(Sex::female, 50.0);
  const Posture start = standing_posture(body);
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Posture posture = constrained(wild_posture(random), body.skeleton.ranges);
    posture.world_from_root = {from_rotation_vector(random_vector(random, 0.7)),
                               start.world_from_root.translation + random_vector(random, 0.3)};
    for (const LimbId limb : all_limbs) set_limb(posture, limb, posture.limbs[limb]);
    const JointValues values = joint_values(posture, start);
    JointValues other{};
    for (std::size_t i = 0; i < joint_motion_count; ++i) {
      const JointMotion& motion = joint_motions()[i];
      other[motion.twin] = motion.mirror_sign * values[i];
      EXPECT_TRUE(motion.span.contains(values[i], 1e-9))
          << motion.joint << " " << motion.motion << " " << degrees(values[i]);
    }
    const Pose wanted = pose_of(body.skeleton, posture);
    const Pose again = pose_of(body.skeleton, posture_from(values, start));
    const Pose mirror = pose_of(body.skeleton, posture_from(other, start));
    for (const Joint joint : {Joint::l_wrist, Joint::l_metatarsal, Joint::skullbase}) {
      ASSERT_LT((again[joint].translation - wanted[joint].translation).norm(), 1e-9);
      ASSERT_LT(again[joint].rotation.angularDistance(wanted[joint].rotation), 1e-7);
      ASSERT_LT((mirrored(mirror[on_side(joint, Side::right)].translation) - wanted[joint].translation).norm(), 1e-9);
    }
  }
}

TEST(Posing, NamedAnglesMeanWhatTheySay) {
  const auto way = [](const Pose& pose, Joint from) {
    return Vec3((pose[from + 1].translation - pose[from].translation).normalized());
  };
  const Pose pose = posed_as(
      R"("posture": { "right_shoulder": { "flexion": 0, "abduction": 90 }, "left_shoulder": { "flexion": 0, "abduction": 0, "outward_twist": 30 },
      "left_elbow": { "flexion": 90 }, "left_wrist": { "pronation": 80 }, "right_hip": { "flexion": 90 }, "neck": { "twist_left": 40 } })");
  EXPECT_GT(way(pose, Joint::r_shoulder).dot(-Vec3::UnitY()), 0.999);
  EXPECT_GT(way(pose, Joint::l_elbow).dot(about_z(radians(30)) * Vec3::UnitX()), 0.999);
  EXPECT_GT(way(pose, Joint::r_hip).x(), 0.99);
  EXPECT_LT((pose[Joint::l_wrist].rotation * -Vec3::UnitY()).z(), -0.95) << "the palm is down";
  EXPECT_GT((pose[Joint::skullbase].rotation * Vec3::UnitX()).y(), 0.6);
}

TEST(Posing, SomeoneWhoBendsTheirKneesStaysOnTheFloor) {
  const Pose upright = posed_as(R"("position": [0, 0, 0.2])");
  const Pose bent = posed_as(
      R"("position": [0, 0, 0.2], "posture": { "left_hip": { "flexion": 25 }, "right_hip": { "flexion": 25 }, "left_knee": { "flexion": 50 },
      "right_knee": { "flexion": 50 }, "left_ankle": { "dorsiflexion": 25 }, "right_ankle": { "dorsiflexion": 25 } })");
  EXPECT_NEAR(bent[Joint::l_ankle].translation.z(), upright[Joint::l_ankle].translation.z(), 0.005);
  EXPECT_LT(bent[Joint::humanoid_root].translation.z(), upright[Joint::humanoid_root].translation.z() - 0.06);
}

TEST(Posing, ThePelvisMovesOverFeetThatStayAndALookBehindTurnsWithoutStooping) {
  const StudyRun run = must(run_keys(
      R"("crew": [{ "name": "a", "posture": { "pelvis": { "forward": -0.1, "up": -0.1, "lean_forward": 35 } } }])"));
  const Stance& stance = run.assessment.unposed[0];
  const Pose bent = pose_of(stance.body->skeleton, run.assessment.posed.figures[0].posture);
  EXPECT_LT((bent[Joint::l_ankle].translation - stance.pose[Joint::l_ankle].translation).norm(), 0.003);
  EXPECT_NEAR((bent[Joint::humanoid_root].translation - stance.pose[Joint::humanoid_root].translation).z(), -0.1,
              0.003);
  const Posture looking = Poser(stance, {}, {}).dragged(BodyPart::gaze, {-0.5, 0.03, 1.45});
  EXPECT_GT(degrees(looking.spine[Section::neck].z()), 45);
  EXPECT_LT(degrees(looking.spine[Section::lumbar].y() + looking.spine[Section::thoracic].y()), 12);
}

TEST(Posing, PinsAreMetOrReportedAndChangeNoCheck) {
  const auto run_with = [](const std::string& keys) {
    return must(run_keys(
        R"("objects": [{ "name": "wall", "box": [0.02, 1, 0.3], "position": [0.3, 0.6, 1.4] }], "checks": [{ "reach": [0.9, -0.2, 1.2] }],
        "crew": [{ "name": "a")" +
        keys + " }]"));
  };
  const StudyRun met = run_with(R"(, "pins": { "right_hand": [0.6, -0.2, 1.0] })");
  EXPECT_LT((pose_of(met.world().crew[0].body->skeleton, met.assessment.posed.figures[0].posture)[Joint::r_wrist]
                 .translation -
             Vec3(0.6, -0.2, 1))
                .norm(),
            0.001);
  EXPECT_THAT(posing_faults(met, 0, {}), testing::IsEmpty());
  EXPECT_THAT(posing_faults(run_with(R"(, "pins": { "right_hand": [2, 0, 1] })"), 0, {}),
              testing::Contains(testing::HasSubstr("short of its pin")));
  const StudyRun through = run_with(R"(, "posture": { "left_shoulder": { "flexion": 90 } })");
  EXPECT_THAT(posing_faults(through, 0, {}), testing::Contains(testing::HasSubstr("into wall")));
  const Poser poser(through.assessment.unposed[0], through.world().crew[0].posture, {});
  EXPECT_THAT(poser.faults_of(poser.held(), pose_of(through.world().crew[0].body->skeleton, poser.held())).collisions,
              testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(through.assessment.fits[0].worst);
  EXPECT_EQ(met.assessment.results[0].margin, run_with("").assessment.results[0].margin);
}

TEST(Posing, ToesOverAnEdgeBearNoWeight) {
  const auto is_off_balance = [](double edge) {
    const StudyRun run = must(run_keys(fmt::format(R"("floor": null, "crew": [{{"name": "a"}}],
        "objects": [{{"name": "deck", "box": [1, 1, 0.1], "position": [{}, 0, -0.05]}}])",
                                                   edge - 0.5)));
    const Stance& stance = run.assessment.unposed[0];
    Posture leaning = stance.figure.posture;
    leaning.spine[Section::lumbar].y() += radians(45);
    return Poser(stance, {}, {}).faults_of(leaning, pose_of(stance.body->skeleton, leaning)).off_balance;
  };
  EXPECT_FALSE(is_off_balance(0.4));
  EXPECT_TRUE(is_off_balance(0.03));
}

TEST(Posing, ALockedHarnessHoldsTheTrunkAgainstSlidersAndDrags) {
  const StudyRun run = must(
      run_keys(R"("objects": [{ "name": "s", "seat": { "sit_point": [0, 0, 0.42], "knee_point": [0.4, 0, 0.44] } }],
      "crew": [{ "name": "a", "seat": "s", "harness": "locked", "posture": { "lumbar": { "flexion": 40 }, "pelvis": { "forward": 0.1 } } }])"));
  const Stance& stance = run.assessment.stances[0];
  const Poser poser(stance, run.world().crew[0].posture, {});
  for (const BodyPart handle : pose_handles)
    EXPECT_LT((pose_of(stance.body->skeleton, poser.dragged(handle, {1.5, 0, 0.8}))[Joint::vt1].translation -
               stance.pose[Joint::vt1].translation)
                  .norm(),
              1e-9);
}

}  // namespace
}  // namespace crewfit
