#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/narrowphase/distance.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "core/collision/obstacles.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

Mesh triangle_soup(Random& random, std::uint32_t count) {
  Mesh mesh;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 centre = random_vector(random);
    for (int corner = 0; corner < 3; ++corner)
      mesh.positions.emplace_back((centre + random_vector(random, i % 50 == 0 ? 0.5 : 0.04)).cast<float>());
    mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return mesh;
}

Triangle corners_of(const Mesh& mesh, const TriangleIndices& t) {
  return {mesh.positions[t[0]].cast<double>(), mesh.positions[t[1]].cast<double>(),
          mesh.positions[t[2]].cast<double>()};
}

TEST(TriangleTree, DistancesAgreeWithFcl) {
  Random random(1);
  const Mesh mesh = triangle_soup(random, 600);
  const TriangleTree tree(std::array{PartMesh{0, &mesh}});
  fcl::BVHModel<fcl::OBBRSSd> model;
  model.beginModel();
  for (const TriangleIndices& indices : mesh.triangles) {
    const Triangle t = corners_of(mesh, indices);
    model.addTriangle(t.a, t.b, t.c);
  }
  model.endModel();

  int touching = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Transform place{random_rotation(random), random_vector(random)};
    const fcl::Capsuled capsule(0.03, 0.3);
    fcl::DistanceResultd result;
    fcl::distance(&model, fcl::Transform3d::Identity(), &capsule,
                  fcl::Transform3d(Eigen::Translation3d(place.translation) * place.rotation), fcl::DistanceRequestd(),
                  result);
    const double gap = tree.nearest(place * Segment{{0, 0, -0.15}, {0, 0, 0.15}}, 10.0)->distance - capsule.radius;
    touching += gap < 0 ? 1 : 0;
    ASSERT_NEAR(std::max(gap, 0.0), std::max(result.min_distance, 0.0), 2e-4) << "trial " << trial;
  }
  EXPECT_GT(touching, 50);
  EXPECT_LT(touching, 450);
}

TEST(TriangleTree, EveryInstructionSetVisitsTheSameTrianglesInTheSameOrder) {
  const auto visits = [] {
    Random random(7);
    const Mesh one = triangle_soup(random, 1500);
    const Mesh other = triangle_soup(random, 1500);
    const TriangleTree tree(std::array{PartMesh{0, &one}, PartMesh{1, &other}});
    std::vector<double> corners;
    for (int trial = 0; trial < 300; ++trial) {
      const Vec3 from = random_vector(random);
      tree.visit_near(
          {from, from + random_vector(random, 0.1 * (trial % 3))}, 0.1,
          [&](PartId, const Triangle& triangle) { corners.push_back(triangle.a.x()); },
          std::array{AllowedCollision{1, 0.03}});
    }
    return corners;
  };
  const std::vector<double> usual = visits();
  EXPECT_GT(usual.size(), 500);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(visits(), usual) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TriangleTree, MissesNoSliverOrParallelEdgeFarFromTheOrigin) {
  Random random(8);
  for (int trial = 0; trial < 3000; ++trial) {
    const Transform place{random_rotation(random), random_vector(random, trial % 2 == 0 ? 1.0 : 300.0)};
    const double length = std::pow(10.0, random.uniform(-3, 2));
    const double breadth = length * std::pow(10.0, random.uniform(-8, 0));
    Mesh mesh{.triangles = {{0, 1, 2}}};
    for (const Vec3& corner : {Vec3(-length, 0, 0), Vec3(length, 0, 0), Vec3(0, breadth, 0)})
      mesh.positions.emplace_back((place * corner).cast<float>());
    const Vec3 from = random_vector(random, 0.05);
    const Segment segment =
        place * Segment{from, from + Vec3(0.3, 0, 0) + random_vector(random, std::pow(10.0, random.uniform(-7, -1)))};
    const double distance = std::sqrt(nearest_points(segment, corners_of(mesh, mesh.triangles[0])).squared_distance());
    ASSERT_TRUE(TriangleTree(std::array{PartMesh{0, &mesh}}).nearest(segment, distance + 1e-9)) << "trial " << trial;
  }
}

TEST(TriangleTree, FindsWhatBruteForceFinds) {
  Random random(2);
  const Mesh mesh = triangle_soup(random, 2000);
  const TriangleTree tree(std::array{PartMesh{0, &mesh}});
  for (int trial = 0; trial < 400; ++trial) {
    const Vec3 from = random_vector(random);
    // Segments along an axis, and of no length, are where box tests go wrong.
    const std::array<Vec3, 3> spans{random_vector(random), Vec3::UnitZ(), Vec3::Zero()};
    const Segment segment{from, from + spans[static_cast<std::size_t>(trial % 3)]};
    double nearest = any_depth;
    double first = any_depth;
    for (const TriangleIndices& indices : mesh.triangles) {
      nearest = std::min(nearest, std::sqrt(nearest_points(segment, corners_of(mesh, indices)).squared_distance()));
      first = std::min(first, crossing(segment, corners_of(mesh, indices)).value_or(any_depth));
    }
    ASSERT_NEAR(tree.nearest(segment, 10.0)->distance, nearest, 1e-9);
    const std::optional<SurfaceHit> hit = tree.cast(segment);
    ASSERT_EQ(hit.has_value(), first <= 1);
    EXPECT_TRUE(!hit || hit->point.isApprox(segment.at(first)));
  }
}

TEST(TriangleTree, AnswersDoNotDependOnWhatElseIsInIt) {
  // A sheet of squares, whose shared edges and corners are as near to a segment as each other.
  constexpr std::uint32_t side = 17;
  Mesh sheet;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side;
    sheet.positions.emplace_back(static_cast<float>(i % side) / 16, static_cast<float>(row) / 16, 0.0F);
    if (i % side == 0 || row == 0) continue;
    sheet.triangles.insert(sheet.triangles.end(), {{i, i - 1, i - side}, {i - 1, i - side, i - side - 1}});
  }
  Random random(3);
  const Mesh clutter = transformed(triangle_soup(random, 300), translation({0.3, 0.2, -2.0}));
  Mesh reversed = sheet;
  std::ranges::reverse(reversed.triangles);
  const TriangleTree alone(std::array{PartMesh{0, &sheet}});
  const TriangleTree among(std::array{PartMesh{1, &clutter}, PartMesh{0, &reversed}});
  for (const Vec3f& corner : sheet.positions)
    for (const Vec3& along : {Vec3(0.25, 0, 0), Vec3(0, 0, -0.125)}) {
      const Vec3 from = corner.cast<double>() + Vec3(0, 0, 0.0625);
      const auto face_in = [&](const TriangleTree& tree) {
        const Triangle face = *Obstacles{{{&tree}}}.deepest({{from, from + along}, 0.1}).face;
        return std::array{face.a, face.b, face.c};
      };
      ASSERT_EQ(face_in(alone), face_in(among));
    }
}

TEST(Shapes, TriangleWithNoAreaActsAsItsEdges) {
  const Triangle sliver{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
  EXPECT_DOUBLE_EQ(nearest_points(Segment{{1.5, -1, 2}, {1.5, 1, 2}}, sliver).squared_distance(), 4.0);
  EXPECT_FALSE(crossing({{1, 0, -1}, {1, 0, 1}}, sliver));
}

TEST(Obstacles, AnAllowanceExcusesOnlyItsOwnPartAndDepth) {
  const Mesh slab = box_mesh({1, 1, 0.2}, {});
  const TriangleTree tree(std::array{PartMesh{7, &slab}});
  const Obstacles obstacles{.trees = {{&tree, translation({0, 0, 1})}}, .floor = 1.09};
  const Capsule capsule{{{0, 0, 1.12}, {0.1, 0, 1.12}}, 0.05};
  EXPECT_EQ(obstacles.deepest(capsule).part, 7);
  EXPECT_NEAR(obstacles.deepest(capsule).depth, 0.03, 1e-6);
  EXPECT_NEAR(obstacles.deepest(capsule, std::array{AllowedCollision{7, 0.005}}).depth, 0.025, 1e-6);
  EXPECT_EQ(obstacles.deepest(capsule, std::array{AllowedCollision{7, any_depth}}).part, floor_part);
  EXPECT_EQ(obstacles.overlaps(capsule).size(), 2);
}

}  // namespace
}  // namespace crewfit
