#include <gmock/gmock.h>

#include <set>

#include "kinematics/skin/measuring.h"
#include "kinematics/skin/posed_skin.h"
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
  EXPECT_EQ(skin_vertex_bones().size() + skin_triangles().size() - edges.size() / 2, 2) << "Euler's number of a sphere";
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

TEST(Skin, KeepsItsVolumeThroughEachJointsRange) {
  const Body body = make_body(Sex::male, 50.0);
  const Skin skin = make_skin(body);
  const auto volume_in = [&](const Posture& posture) {
    return volume_of(pose_points(body, skin, pose_of(body.skeleton, posture)));
  };
  const Posture upright = standing_posture(body);
  const double usual = volume_in(upright);
  Random random(8);
  for (const LimbId id : {LimbId::left_hand, LimbId::right_foot})
    for (int trial = 0; trial < 100; ++trial) {
      const LimbAngles angles = random_legal_angles(body.limb(id), random);
      Posture swung = upright;
      Posture bent = upright;
      set_limb(swung, id, {angles.root, upright.limbs[id].hinge, upright.limbs[id].end});
      bent.limbs[id].hinge = angles.hinge;
      // As shares of the whole limb, which holds 4 litres for an arm and 16 for a leg.
      const double limb = is_arm(id) ? 0.004 : 0.016;
      const double change = (volume_in(swung) - usual) / limb;
      // An arm overhead opens the armpit and lifts the side of the chest, which adds up to 2% to the whole body.
      EXPECT_LT(change, is_arm(id) ? 0.025 * usual / limb : 0.15) << (angles.root * bone_axis()).transpose();
      EXPECT_GT(change, -0.15) << (angles.root * bone_axis()).transpose();
      EXPECT_NEAR((volume_in(bent) - usual) / limb, 0.0, 0.02) << degrees(angles.hinge);
    }
}

TEST(Skin, APointIsPosedTheSameAloneAsWithTheRest) {
  const Body body = make_body(Sex::female, 30.0);
  const Skin skin = make_skin(body);
  const MeasuringSeat seat = measuring_seat(body);
  const Pose pose = pose_of(body.skeleton, seat.posture);
  const std::vector<Vec3f> whole = pose_points(body, skin, pose, seat.support);
  for (std::uint32_t i = 0; i < whole.size(); i += 97)
    ASSERT_EQ(PosedSkin(body, skin, pose, seat.support).point(i), whole[i].cast<double>()) << i;
}

TEST(Skin, FlattensOnTheSeat) {
  const Body body = make_body(Sex::female, 50.0);
  const MeasuringSeat seat = measuring_seat(body);
  Box patch;
  for (const Vec3f& point : pose_points(body, make_skin(body), pose_of(body.skeleton, seat.posture), seat.support)) {
    if (point.x() > seat.support.front_edge.x()) continue;
    EXPECT_GT(point.z(), -1e-5);
    if (point.z() < 0.001) patch.extend(point.cast<double>());
  }
  EXPECT_GT(patch.sizes().x(), 0.15);
  EXPECT_GT(patch.sizes().y(), 0.22);
}

TEST(Kit, AddsToHeightsAndBreadths) {
  const auto measured = [](const Kit& kit) {
    const Body body = make_body(Sex::male, 50.0, kit);
    return measure(body, make_skin(body));
  };
  const Dimensions bare = measured({});
  const Dimensions dressed = measured({.helmet = 0.035, .boots = 0.03, .gloves = 0.002, .clothing = 0.01});
  EXPECT_NEAR(dressed["stature"] - bare["stature"], 0.065, 0.002);
  EXPECT_NEAR(dressed["sittingheight"] - bare["sittingheight"], 0.045, 0.002);
  EXPECT_NEAR(dressed["eyeheightsitting"] - bare["eyeheightsitting"], 0.01, 0.001);
  EXPECT_NEAR(dressed["kneeheightsitting"] - bare["kneeheightsitting"], 0.04, 0.003);
  EXPECT_NEAR(dressed["bideltoidbreadth"] - bare["bideltoidbreadth"], 0.02, 0.003);
}

TEST(Body, MassAndStrengthAreThePublishedOnes) {
  Dimensions known;
  known["stature"] = 1.80;
  known["weightkg"] = 80;
  const Body man = make_body(Sex::male, known, {}, {}, 40);
  double kilograms = 0;
  for (const SegmentMass& segment : man.masses) kilograms += segment.kilograms;
  EXPECT_NEAR(kilograms, 80, 0.02);
  const Vec3 centre = centre_of_mass(man.masses, pose_of(man.skeleton, standing_posture(man)));
  EXPECT_NEAR(centre.z() / 1.80, 0.56, 0.015);
  // -107.9 - 1.4 x 40 + 158 x 1.8 + 1.75 x 80, by Harbo's isometric regression.
  const StrengthCurve& knee = man.strength[Exertion::knee_extension];
  EXPECT_NEAR(knee.at(knee.best_angle), 260.5, 0.01);
  for (const StrengthCurve& curve : man.strength)
    for (int step = -200; step < 200; ++step) {
      const double angle = radians(step);
      EXPECT_GT(curve.at(angle), 0.0);
      EXPECT_LT(std::abs(curve.at(angle - 0.01) - 2 * curve.at(angle) + curve.at(angle + 0.01)), 0.002 * curve.peak)
          << "a kink at " << step;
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
      double& region = worst[region_of(skin_vertex_bones()[i])];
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
