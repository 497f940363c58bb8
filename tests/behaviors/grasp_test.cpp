#include <gmock/gmock.h>

#include "behaviors/grasp/stability.h"
#include "core/base/random.h"
#include "tests/support/grips.h"

namespace crewfit {
namespace {

TEST(Grasps, CutkoskysFifteenTheHookAndTheFlatPushAreThere) {
  EXPECT_EQ(std::ranges::count(grasp_types(), true, &GraspType::in_cutkosky_taxonomy), 15);
  EXPECT_NE(grasp_named("hook"), nullptr);
  EXPECT_NE(grasp_named("flat_push"), nullptr);
  EXPECT_GT(grasp_types().size(), 17);
}

TEST(Grasps, EachClosesOnItsSolidInASmallAndALargeHand) {
  for (const auto& [sex, percentile, side] :
       {std::tuple{Sex::female, 1.0, Side::left}, {Sex::male, 99.0, Side::right}}) {
    const Body body = make_body(sex, percentile);
    const Skin skin = make_skin(body);
    for (const GraspType& type : grasp_types()) {
      SCOPED_TRACE(type.name + (side == Side::left ? ", small" : ", large"));
      const Specimen specimen(body, type, side);
      const Grasp grasp = close_hand(body, specimen.grasp_pose, specimen.grasp_scene);
      ASSERT_FALSE(grasp.states.empty());
      EXPECT_LE(grasp.digits_missing, 1);
      EXPECT_LE(audit_grip(body, skin, side, grasp.closed(), specimen.grasp_scene.object).deepest, 0.002);
      if (type.name != "hook") {
        EXPECT_EQ(GraspStability(grasp.contacts, Vec3::Zero(), 0.5).has_force_closure(), type.name != "flat_push");
      }
    }
  }
}

TEST(Grasps, FingersCloseFurtherRoundWhatIsThinner) {
  const Body body = make_body(Sex::male, 50.0);
  GraspType type = *grasp_named("medium_wrap");
  const auto curl_round = [&](double size) {
    type.size = size;
    Specimen specimen(body, type, Side::right);
    specimen.grasp_pose.type = grasp_named("medium_wrap");
    const auto ring = close_hand(body, specimen.grasp_pose, specimen.grasp_scene).closed().shape[3];
    return degrees(ring[1] + ring[2] + ring[3]);
  };
  EXPECT_GT(curl_round(0.028), curl_round(0.054) + 30);
}

/// Nguyen 1988: two soft fingers hold if the line between them is inside both cones of friction.
TEST(GraspStability, ManyContactsOnTwoParallelFacesAreClosed) {
  Random random(5);
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<GraspContact> contacts(16);
    double side = 1;
    for (GraspContact& contact : contacts) {
      side = -side;
      contact.point = {0.02 * side, random.uniform(-0.03, 0.03), random.uniform(-0.03, 0.03)};
      contact.push = {-side, 0, 0};
    }
    ASSERT_TRUE(GraspStability(contacts, Vec3::Zero(), 0.5).has_force_closure()) << trial;
  }
}

TEST(GraspStability, TwoFingersAgreeWithTheAntipodalRule) {
  Random random(3);
  int closed = 0;
  for (int i = 0; i < 400; ++i) {
    const Quat turn = from_rotation_vector({random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-2, 2)});
    const auto finger = [&](double side, double slant) {
      return GraspContact{.point = turn * Vec3(0.02 * side, 0, 0),
                          .push = turn * about_x(random.uniform(0, 7)) * about_z(slant) * Vec3(-side, 0, 0)};
    };
    const double one = random.uniform(0, 0.7);
    const double other = random.uniform(0, 0.7);
    const bool holds =
        GraspStability(std::array{finger(1, one), finger(-1, other)}, Vec3::Zero(), 0.5).has_force_closure();
    const double slope = std::tan(std::max(one, other));
    // Between the two lies what the pyramid gives away of the cone, and what needs a hopeless squeeze.
    EXPECT_TRUE(holds ? slope < 0.5 : slope > 0.38) << slope;
    closed += holds ? 1 : 0;
  }
  EXPECT_GT(closed, 100);
}

TEST(GraspStability, APinchSqueezesAsCoulombSays) {
  const std::array pinch{GraspContact{.point = {0.02, 0, 0}, .push = {-1, 0, 0}},
                         GraspContact{.point = {-0.02, 0, 0}, .push = {1, 0, 0}}};
  for (const double friction : {0.25, 0.5, 1.0})
    EXPECT_NEAR(GraspStability(pinch, Vec3::Zero(), friction).squeeze_to_hold({0, 0, -10}).value_or(0), 10 / friction,
                0.01);
  EXPECT_GT(GraspStability(pinch, {0, 0.02, 0}, 0.5).squeeze_to_hold({0, 0, -10}).value_or(0), 100);
  EXPECT_FALSE(GraspStability(std::span(pinch).first(1), Vec3::Zero(), 0.5).squeeze_to_hold({0, 0, -10}));
}

}  // namespace
}  // namespace crewfit
