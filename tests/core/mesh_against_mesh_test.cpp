#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "core/collision/least_distance.h"
#include "core/collision/triangle_tree.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

/// Brute force: every edge of each mesh against every triangle of the other, if their boxes are within the distance.
template <typename Visitor>
void for_each_edge_and_face(const Mesh& first, const Mesh& second, const double& within, const Visitor& visit) {
  for (const TriangleIndices& corners : first.triangles) {
    const Triangle one = triangle_of(first, corners);
    for (const TriangleIndices& others : second.triangles) {
      const Triangle other = triangle_of(second, others);
      if (bounds_of(one).exteriorDistance(bounds_of(other)) > within) continue;
      for (const auto& [t, face] : {std::pair{one, other}, {other, one}})
        for (const Segment& edge : {Segment{t.a, t.b}, {t.b, t.c}, {t.c, t.a}}) visit(edge, face);
    }
  }
}

double distance_by_brute_force(const Mesh& first, const Mesh& second) {
  double least = 1e9;
  for_each_edge_and_face(first, second, least, [&](const Segment& edge, const Triangle& face) {
    least = std::min(least, std::sqrt(nearest_points(edge, face).squared_distance()));
  });
  return least;
}

bool crosses_by_brute_force(const Mesh& first, const Mesh& second) {
  bool crosses = false;
  for_each_edge_and_face(first, second, 1e-6, [&](const Segment& edge, const Triangle& face) {
    if (!crossing(edge, face)) return;
    const Vec3 normal = (face.b - face.a).cross(face.c - face.a).normalized();
    crosses |= std::min(std::abs(normal.dot(edge.from - face.a)), std::abs(normal.dot(edge.to - face.a))) > 0.0003;
  });
  return crosses;
}

TEST(LeastDistance, AgreesWithBruteForce) {
  Random random(4);
  const std::array shapes{box_mesh({0.5, 0.2, 0.8}, {}), cylinder_mesh(0.3, 0.9, {}),
                          transformed(sphere_mesh(3, {}), {}, 0.3)};
  int touching = 0;
  for (std::size_t trial = 0; trial < 180; ++trial) {
    // The later half are not turned, so that their edges and faces are parallel.
    const double turn = trial < 90 ? 2 : 0;
    const Mesh first = transformed(shapes[trial % 3], {from_rotation_vector(random_vector(random, 1) * turn)});
    const Mesh second = transformed(shapes[trial / 3 % 3], {from_rotation_vector(random_vector(random, 1) * turn)});
    const Vec3 shift = random_vector(random, 0.8);
    const Mesh shifted = transformed(second, translation(shift));
    const Segment line = *least_distance(std::array{ShiftedMesh{&first}}, std::array{ShiftedMesh{&second, shift}});
    const double expected = distance_by_brute_force(first, shifted);
    EXPECT_NEAR((line.to - line.from).norm(), expected, 1e-6) << trial;
    EXPECT_LT(distance_by_brute_force(first, point_mesh(line.from)), 1e-6) << "it starts on the first";
    EXPECT_LT(distance_by_brute_force(shifted, point_mesh(line.to)), 1e-6) << "it ends on the second";
    touching += expected < 1e-9 ? 1 : 0;
  }
  EXPECT_THAT(touching, testing::AllOf(testing::Gt(10), testing::Lt(120)));
}

TEST(LeastDistance, IsMeasuredFromAPointButNotFromNothing) {
  Random random(5);
  const Mesh nothing;
  const Mesh box = box_mesh({0.5, 0.2, 0.8}, {});
  const Mesh origin = point_mesh(Vec3::Zero());
  EXPECT_FALSE(least_distance(std::array{ShiftedMesh{&nothing}}, std::array{ShiftedMesh{&box}}));
  for (int trial = 0; trial < 200; ++trial) {
    Vec3 place = random_vector(random, 0.8);
    if (trial % 2 == 0) place.x() = 0.25;  // In the plane of a face.
    const Mesh point = point_mesh(place);
    for (const auto& [from, to] : {std::pair{&point, &box}, {&box, &point}, {&point, &origin}}) {
      const Segment line =
          *least_distance(std::array{ShiftedMesh{&nothing}, ShiftedMesh{from}}, std::array{ShiftedMesh{to}});
      EXPECT_NEAR((line.to - line.from).norm(), distance_by_brute_force(*from, *to), 1e-6) << trial;
    }
  }
}

TEST(CrossedBy, AgreesWithBruteForceOnSeveralThreads) {
  Random random(6);
  std::vector<Mesh> meshes(12);
  std::vector<PartMesh> parts;
  parts.reserve(meshes.size());
  for (Mesh& mesh : meshes) {
    mesh = transformed(sphere_mesh(2, {}), translation(random_vector(random, 0.6)), 0.15);
    parts.push_back({static_cast<PartId>(parts.size()), &mesh});
  }
  const Mesh load = cylinder_mesh(0.2, 0.5, {});
  const TriangleTree scene(parts);
  const TriangleTree held(std::array{PartMesh{0, &load}});
  std::set<std::size_t> counts;
  for (int trial = 0; trial < 60; ++trial) {
    const Transform place{from_rotation_vector(random_vector(random, 2)), random_vector(random, 0.6)};
    const Mesh placed = transformed(load, place);
    std::vector<PartId> expected;
    for (const auto& [part, mesh] : parts)
      if (bounds_of(*mesh).intersects(bounds_of(placed)) && crosses_by_brute_force(*mesh, placed))
        expected.push_back(part);
    counts.insert(expected.size());
    const auto check = [&] { EXPECT_EQ(scene.crossed_by(held, place), expected) << trial; };
    const std::jthread other(check);
    check();
    EXPECT_EQ(held.crossed_by(scene, inverse(place)).empty(), expected.empty()) << trial;
  }
  EXPECT_GT(counts.size(), 2);
}

TEST(CrossedBy, RestingOnAPartIsNotPassingThroughIt) {
  const Mesh table = box_mesh({1, 1, 0.1}, {});
  const Mesh box = box_mesh({0.1, 0.1, 0.1}, {});
  const TriangleTree scene(std::array{PartMesh{7, &table}});
  const TriangleTree held(std::array{PartMesh{0, &box}});
  EXPECT_THAT(scene.crossed_by(held, translation({0.2, 0, 0.0999})), testing::IsEmpty());
  EXPECT_THAT(scene.crossed_by(held, translation({0.2, 0, 0.099})), testing::ElementsAre(7));
  EXPECT_THAT(scene.crossed_by(held, translation({0.52, 0.2, 0})), testing::ElementsAre(7)) << "flush above and below";
  EXPECT_THAT(scene.crossed_by(TriangleTree(), {}), testing::IsEmpty());
}

}  // namespace
}  // namespace crewfit
