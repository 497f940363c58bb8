#include <gmock/gmock.h>

#include <set>

#include "kinematics/skin/skin.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

double volume_of(std::span<const Vec3f> points) {
  double volume = 0.0;
  for (const auto& [a, b, c] : skin_triangles())
    volume += points[a].cast<double>().dot(points[b].cast<double>().cross(points[c].cast<double>())) / 6;
  return volume;
}

TEST(Skin, IsOneClosedSurfaceWithNoHoles) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const TriangleIndices& triangle : skin_triangles())
    for (std::size_t i = 0; i < 3; ++i) ASSERT_TRUE(edges.emplace(triangle[i], triangle[(i + 1) % 3]).second);
  for (const auto& [from, to] : edges) ASSERT_TRUE(edges.contains({to, from}));
  EXPECT_EQ(skin_carriers().size() + skin_triangles().size() - edges.size() / 2, 2) << "Euler's number of a sphere";
}

TEST(Skin, HoldsAboutThePersonsWeightInWater) {
  for (const Sex sex : both_sexes)
    for (const double kilograms : {55.0, 75.0, 110.0}) {
      Dimensions known;
      known["weightkg"] = kilograms;
      const Body body = make_body(sex, known);
      EXPECT_NEAR(1000 * volume_of(make_skin(body).points) / kilograms, 1.0, 0.1) << kilograms;
    }
}

TEST(Skin, CapsulesFollowIt) {
  for (const Body& body : {make_body(Sex::female, 5.0), make_body(Sex::male, 95.0)}) {
    const Pose pose = pose_of(body.skeleton, standing_posture(body));
    const std::vector<Vec3f> points = pose_points(body, make_skin(body), pose);
    std::map<std::string_view, double> worst;
    for (std::size_t i = 0; i < points.size(); ++i) {
      double outside = 1.0;
      for (const BodyCapsule& own : body.capsules.all) {
        const Capsule capsule = own.placed(pose);
        outside = std::min(
            outside,
            (nearest_point(capsule.axis, points[i].cast<double>()) - points[i].cast<double>()).norm() - capsule.radius);
      }
      double& region = worst[region_of(skin_carriers()[i])];
      region = std::max(region, outside);
    }
    for (const auto& [region, outside] : worst) {
      const bool is_limb =
          region.ends_with("hand") || region.ends_with("arm") || region.ends_with("shin") || region.ends_with("foot");
      EXPECT_LT(outside, is_limb ? 0.01 : 0.025) << region;
    }
  }
}

TEST(Body, SegmentsFollowThePersonsOwnMeasurementsAndNotTheirStature) {
  Dimensions long_legs;
  long_legs["stature"] = 1.75;
  Dimensions long_back = long_legs;
  long_legs["sittingheight"] = 0.87;
  long_back["sittingheight"] = 0.96;
  const Body first = make_body(Sex::male, long_legs);
  const Body second = make_body(Sex::male, long_back);
  EXPECT_GT(first.skeleton.rest[Joint::l_hip].z(), second.skeleton.rest[Joint::l_hip].z() + 0.05);
  for (const Body* body : {&first, &second}) {
    EXPECT_NEAR(body->skeleton.offsets[Joint::r_elbow].norm(), 0.853 * body->dimensions["acromionradialelength"],
                0.005);
    EXPECT_NEAR(body->skeleton.rest[Joint::r_knee].z(), body->dimensions["lateralfemoralepicondyleheight"], 1e-9);
  }
}

TEST(Body, ThumbMeetsIndexInAPinch) {
  const Body body = make_body(Sex::male, 50.0);
  Posture posture = standing_posture(body);
  posture.hands[Side::right] = hand_shape_for(Grip::pinch);
  const Pose pose = pose_of(body.skeleton, posture);
  EXPECT_LT((fingertip(body.skeleton, pose, Side::right, 0) - fingertip(body.skeleton, pose, Side::right, 1)).norm(),
            0.02);
  EXPECT_EQ(worst_violation(posture, body.skeleton.ranges), 0.0);
}

}  // namespace
}  // namespace crewfit
