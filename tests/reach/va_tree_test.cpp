#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "core/base/parallel.h"
#include "kinematics/skeleton/limb_solver.h"
#include "reach/volume/va_builder.h"
#include "reach/volume/volume_mesh.h"

namespace crewfit {
namespace {

constexpr Limb free_limb{.upper = 0.45, .lower = 0.25};
constexpr double shell_volume = 4 * pi / 3 * (0.7 * 0.7 * 0.7 - 0.2 * 0.2 * 0.2);

Field limb_field(const Box& limit) {
  const auto at = [](const Vec3& point, const Neighbours&) {
    const Vec3 miss = point - end_placement(free_limb, solve_limb(free_limb, {.position = point}).angles).translation;
    if (miss.norm() < 1e-5) return Sample{.is_inside = true};
    return Sample{.distance = static_cast<float>(miss.norm()), .inward = -miss.normalized().cast<float>()};
  };
  return {at, limit};
}

Box cube(double half, const Vec3& middle = Vec3::Zero()) { return grown(Box(middle), half); }

/// It says nothing but in or out.
Field plain_field(const std::function<bool(const Vec3&)>& is_inside) {
  return {[=](const Vec3& point, const Neighbours&) { return Sample{.is_inside = is_inside(point)}; }, cube(1)};
}

TEST(VaTree, ALimbWithoutLimitsReachesItsSphericalShell) {
  for (const Box& limit : {cube(0.75), cube(7), cube(7, {0.9, -1.3, 2.2})}) {
    const double volume = build_va_tree(limb_field(limit), 7).tree.volume();
    std::printf("%+.3f%%\n", 100 * (volume / shell_volume - 1));
    EXPECT_NEAR(volume / shell_volume, 1, 0.005);
  }
}

TEST(VaTree, NoPointIsSolvedTwiceAndMostNotAtAll) {
  std::mutex mutex;
  std::vector<std::array<long, 3>> asked;
  Field field = limb_field(cube(1));
  field.at = [&, solve = field.at](const Vec3& point, const Neighbours& near) {
    const std::scoped_lock lock(mutex);
    asked.push_back({std::lround(point.x() * 1e6), std::lround(point.y() * 1e6), std::lround(point.z() * 1e6)});
    return solve(point, near);
  };
  const BuiltTree grown = build_va_tree(field, 6, nullptr, [](const VaTree&) {});
  EXPECT_EQ(grown.solves, asked.size());
  EXPECT_EQ(std::set(asked.begin(), asked.end()).size(), asked.size());
  EXPECT_LE(3 * asked.size(), 65 * 65 * 65);
}

TEST(VaTree, TheSurfaceIsFollowedWhereCornersAgree) {
  // A ball with a narrow bore in it and a narrow spike on it, both between the coarse lattice's lines.
  const auto is_near_the_line = [](const Vec3& point) { return std::hypot(point.y() - 0.11, point.z() - 0.1) < 0.06; };
  const VaTree tree =
      build_va_tree(plain_field([&](const Vec3& point) {
                      return is_near_the_line(point) ? Range{0.3, 0.85}.contains(point.x()) : point.norm() < 0.7;
                    }),
                    6)
          .tree;
  EXPECT_FALSE(tree.contains({0, 0.11, 0.1}));
  EXPECT_TRUE(tree.contains({0.8, 0.11, 0.1}));
  EXPECT_TRUE(tree.contains({0, -0.2, 0.1}));
}

TEST(VaTree, TheSurfaceIsClosedEvenWhereTheBoxCutsIt) {
  const VaTree tree = build_va_tree(limb_field({Vec3(-1, -1, 0), Vec3(1, 1, 1)}), 5).tree;
  const Mesh mesh = surface_of(tree, [](const Vec3&) { return Colour{}; });
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  double volume = 0.0;
  for (const auto& [a, b, c] : mesh.triangles) {
    for (const auto& edge : {std::pair{a, b}, {b, c}, {c, a}}) ++edges[edge];
    volume += mesh.positions[a].dot(mesh.positions[b].cross(mesh.positions[c])) / 6;
  }
  EXPECT_TRUE(std::ranges::all_of(edges, [&](const auto& edge) {
    return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
  }));
  EXPECT_NEAR(volume / shell_volume, 0.5, 0.01);
  EXPECT_NEAR(tree.volume() / shell_volume, 0.5, 0.01);
}

TEST(VaTree, NothingIsSolvedOnceItIsCancelled) {
  Progress progress;
  std::atomic<int> solves = 0;
  const Field field = plain_field([&](const Vec3& point) {
    if (++solves == 5000) progress.cancel();
    return point.norm() < 0.7;
  });
  EXPECT_TRUE(build_va_tree(field, 8, &progress).tree.is_empty());
  EXPECT_LE(solves, 5000 + static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace
}  // namespace crewfit
