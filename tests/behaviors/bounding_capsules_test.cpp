#include "smartobjects/bounding_capsules.h"

#include <gtest/gtest.h>

#include "kinematics/body/capsules.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

std::vector<Capsule> capsules_round(const Vec3& sizes) {
  const Mesh mesh = box_mesh(sizes, {});
  const std::array meshes{&mesh};
  return bounding_capsules_of(meshes, solid_of(meshes));
}

double distance_outside(std::span<const Capsule> capsules, const Vec3& point) {
  double least = std::numeric_limits<double>::infinity();
  for (const auto& [axis, radius] : capsules)
    least = std::min(least, (nearest_point(axis, point) - point).norm() - radius);
  return least;
}

TEST(BoundingCapsules, EncloseEveryFaceEdgeAndCornerOfABox) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const Vec3 sizes = Vec3::Constant(0.32) + random_vector(random, 1.0).cwiseMax(-1).cwiseMin(1) * 0.29;
    const std::vector<Capsule> capsules = capsules_round(sizes);
    ASSERT_LE(capsules.size(), most_attached_capsules);
    for (int sample = 0; sample < 3000; ++sample) {
      // Clamping a point from outside the box lands on its edges and corners as well as its faces.
      const Vec3 outside = random_vector(random).normalized() * 1.8;
      const Vec3 point = (outside * (sample % 2 == 0 ? 1.0 : 1.0 / outside.cwiseAbs().maxCoeff()))
                             .cwiseMax(-1)
                             .cwiseMin(1)
                             .cwiseProduct(sizes / 2);
      ASSERT_LT(distance_outside(capsules, point), 0.001) << sizes.transpose() << " at " << point.transpose();
    }
  }
}

TEST(BoundingCapsules, StandLittleOutsideACarton) {
  const Vec3 sizes(0.3, 0.4, 0.25);
  for (const Capsule& capsule : capsules_round(sizes))
    EXPECT_TRUE(grown(Box(-sizes / 2, sizes / 2), 0.025).contains(bounds_of(capsule)));
}

}  // namespace
}  // namespace crewfit
