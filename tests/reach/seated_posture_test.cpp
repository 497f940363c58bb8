#include <fmt/format.h>
#include <gmock/gmock.h>

#include "reach/query/reach_query.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

StudyRun seated(std::string_view body, double height, double pan_length, double back_angle, double heading = 0.0) {
  return must(run_keys(fmt::format(R"(
    "objects": [{{"name": "chair", "position": [2, 1, {0}], "rotation": [0, 0, {3}],
                  "seat": {{"sit_point": [0, 0, 0], "knee_point": [{1}, 0, 0], "back_angle": {2}}}}},
                {{"name": "pan", "parent": "chair", "box": [{1}, 0.5, 0.06], "position": [{5}, 0, -0.03]}}],
    "crew": [{{"name": "p", "body": {4}, "seat": "chair", "harness": "locked"}}])",
                                   height, pan_length, back_angle, heading, body, pan_length / 2)));
}

constexpr std::string_view small_woman = R"({"sex": "female", "percentile": 1})";
constexpr std::string_view large_man = R"({"sex": "male", "percentile": 99})";

/// In the seat's frame.
std::vector<Vec3> skin_of(const StudyRun& run) {
  const Transform seat_from_world = inverse(run.world().layout->seats[0].world_from_seat);
  std::vector<Vec3> points;
  for (const Vec3f& point : figure_mesh(run, 0, run.assessment.frame.figures[0].posture).positions)
    points.push_back(seat_from_world * point.cast<double>());
  return points;
}

TEST(SeatedPosture, AnyBodyRestsOnAnySeatAndEntersNone) {
  Random random(11);
  for (int trial = 0; trial < 40; ++trial) {
    const double height = random.uniform(0.12, 0.75);
    const double length = random.uniform(0.3, 0.52);
    const double back = random.uniform(0, 35);
    const StudyRun run =
        seated(trial % 2 == 0 ? small_woman : large_man, height, length, back, random.uniform(-180, 180));
    SCOPED_TRACE(fmt::format("trial {}: height {}, pan {}, back {}", trial, height, length, back));
    double above_pan = 1.0;
    double before_back = 1.0;
    double lowest = 1.0;
    for (const Vec3& p : skin_of(run)) {
      if (p.x() < length - 0.015 && p.z() > -0.06) above_pan = std::min(above_pan, p.z());
      if (p.z() > 0.25 && p.z() < 0.5 && std::abs(p.y()) < 0.1)
        before_back = std::min(before_back, run.world().layout->seats[0].seat.back_normal().dot(p));
      lowest = std::min(lowest, p.z() + height);
    }
    const Figure& figure = run.assessment.frame.figures[0];
    EXPECT_NEAR(above_pan, -0.005, 0.01);
    EXPECT_NEAR(before_back, 0.0, 0.006);
    EXPECT_GT(lowest, -0.004);
    EXPECT_TRUE(!figure.foot_supported[Side::left] || lowest < 0.006) << lowest;
    EXPECT_LT(worst_violation(figure.posture, run.world().crew[0].body->skeleton.ranges), 1e-8);
    EXPECT_TRUE(run.assessment.overlaps[0].empty());
  }
}

TEST(SeatedPosture, ShortLegsDangleAndLongOnesStandOnTheFloor) {
  EXPECT_FALSE(seated(small_woman, 0.48, 0.4, 10).assessment.frame.figures[0].foot_supported[Side::left]);
  EXPECT_TRUE(seated(small_woman, 0.33, 0.4, 10).assessment.frame.figures[0].foot_supported[Side::left]);
  EXPECT_TRUE(seated(large_man, 0.46, 0.4, 10).assessment.frame.figures[0].foot_supported[Side::right]);
}

TEST(SeatedPosture, HandsLieOnTheLapAndTheHeadIsLevel) {
  for (const std::string_view who : {small_woman, large_man}) {
    const StudyRun run = seated(who, 0.42, 0.4, 25);
    const Pose pose = pose_of(run.world().crew[0].body->skeleton, run.assessment.frame.figures[0].posture);
    const Vec3 palm = pose[Joint::r_middle1].translation;
    const Vec3 from_thigh =
        palm - nearest_point(Segment{pose[Joint::r_hip].translation, pose[Joint::r_knee].translation}, palm);
    EXPECT_THAT(from_thigh.z(), testing::AllOf(testing::Gt(0.06), testing::Lt(0.15)));
    EXPECT_LT(std::abs(from_thigh.y()), 0.05);
    EXPECT_NEAR((pose[Joint::skullbase].rotation * Vec3::UnitX()).z(), 0.0, 0.01);
  }
}

TEST(Envelope, HoldsOnlyWhatCanBeReachedAndMostOfIt) {
  const StudyRun run = seated(small_woman, 0.4, 0.4, 10);
  const Stance stance = stance_of(run.world(), run.assessment.frame, 0);
  const ReachQuery query(stance, LimbId::right_hand, Grip::fingertip);
  const Mesh envelope = envelope_mesh(run, 0, Side::right);
  int ahead = 0;
  for (const Vec3f& point : envelope.positions) {
    const Vec3 offset = point.cast<double>() - query.origin();
    // The rest of its surface lies against the body and the seat.
    if (offset.normalized().x() < 0.5 || offset.z() < 0 || offset.norm() < 0.5) continue;
    ++ahead;
    const double limit = query.unobstructed_range(offset.normalized()).value();
    EXPECT_TRUE(query.solve(query.goal_at(point.cast<double>() - offset.normalized() * 0.003)).met());
    EXPECT_GT(offset.norm(), limit - 0.025);
  }
  EXPECT_GT(ahead, 100);
}

}  // namespace
}  // namespace crewfit
