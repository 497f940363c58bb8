#include "core/collision/least_distance.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/distance.h>
#include <gmock/gmock.h>

#include "tests/support/bodies.h"

namespace crewfit {
namespace {

double by_fcl(const Mesh& first, const Mesh& second, const Vec3& shift) {
  std::array<fcl::BVHModel<fcl::OBBRSSd>, 2> models;
  for (const auto& [model, mesh] : {std::pair{models.data(), &first}, {&models[1], &second}}) {
    model->beginModel();
    for (const auto& [a, b, c] : mesh->triangles)
      model->addTriangle(mesh->positions[a].cast<double>(), mesh->positions[b].cast<double>(),
                         mesh->positions[c].cast<double>());
    model->endModel();
  }
  fcl::DistanceResultd result;
  fcl::distance(models.data(), fcl::Transform3d::Identity(), &models[1], fcl::Transform3d(Eigen::Translation3d(shift)),
                fcl::DistanceRequestd(), result);
  return std::max(result.min_distance, 0.0);
}

TEST(LeastDistance, AgreesWithFcl) {
  Random random(4);
  const std::array shapes{box_mesh({0.5, 0.2, 0.8}, {}), cylinder_mesh(0.3, 0.9, {}),
                          transformed(sphere_mesh(3, {}), {}, 0.3)};
  int touching = 0;
  for (std::size_t trial = 0; trial < 90; ++trial) {
    const Mesh first = transformed(shapes[trial % 3], {from_rotation_vector(random_vector(random, 2))});
    const Mesh second = transformed(shapes[trial / 3 % 3], {from_rotation_vector(random_vector(random, 2))});
    const Vec3 shift = random_vector(random, 0.8);
    const Segment line = *least_distance(std::array{ShiftedMesh{&first}}, std::array{ShiftedMesh{&second, shift}});
    const double expected = by_fcl(first, second, shift);
    EXPECT_NEAR((line.to - line.from).norm(), expected, 1e-6) << trial;
    EXPECT_LT(by_fcl(first, point_mesh(line.from), Vec3::Zero()), 1e-6) << "it starts on the first";
    touching += expected == 0 ? 1 : 0;
  }
  EXPECT_THAT(touching, testing::AllOf(testing::Gt(5), testing::Lt(60)));
}

}  // namespace
}  // namespace crewfit
