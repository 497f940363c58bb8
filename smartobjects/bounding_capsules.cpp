#include "smartobjects/bounding_capsules.h"

#include <numbers>

#include "core/optimise/bisection.h"

namespace crewfit {

namespace {

struct Cluster {
  std::vector<Vec3> points;
  Capsule capsule;
  Mat3 axes;

  explicit Cluster(std::vector<Vec3> members) : points(std::move(members)), axes(principal_axes_of(points).axes) {
    const Box box = extent_along(points, axes);
    const Vec3 along = axes.col(0);
    const Vec3 middle = axes * box.center();
    for (const Vec3& point : points) capsule.radius = std::max(capsule.radius, (point - middle).cross(along).norm());
    Range ends;
    for (const Vec3& point : points) {
      const double cap =
          std::sqrt(std::max(0.0, std::pow(capsule.radius, 2) - (point - middle).cross(along).squaredNorm()));
      ends = {std::min(ends.low, along.dot(point - middle) + cap),
              std::max(ends.high, along.dot(point - middle) - cap)};
    }
    capsule.axis = {middle + along * ends.low, middle + along * ends.high};
  }

  double volume() const {
    return std::pow(capsule.radius, 2) * ((capsule.axis.to - capsule.axis.from).norm() + capsule.radius * 4 / 3);
  }

  /// Splits across whichever of the two longest axes gives the smaller total capsule volume.
  std::optional<std::array<Cluster, 2>> halves() const {
    std::optional<std::array<Cluster, 2>> best;
    const Vec3 middle = axes * extent_along(points, axes).center();
    for (const Eigen::Index axis : {0, 1}) {
      std::array<std::vector<Vec3>, 2> sides;
      for (const Vec3& point : points) sides[axes.col(axis).dot(point - middle) > 0 ? 1 : 0].push_back(point);
      if (sides[0].empty() || sides[1].empty()) continue;
      std::array<Cluster, 2> two{Cluster(std::move(sides[0])), Cluster(std::move(sides[1]))};
      if (!best || two[0].volume() + two[1].volume() < (*best)[0].volume() + (*best)[1].volume()) best = std::move(two);
    }
    return best;
  }
};

/// Every vertex, and points along the longer edges. A finer mesh needs fewer of those.
std::vector<Vec3> points_on_edges(std::span<const Mesh* const> meshes) {
  std::vector<Vec3> points;
  for (const Mesh* const mesh : meshes) {
    std::ranges::transform(mesh->positions, std::back_inserter(points),
                           [](const Vec3f& position) -> Vec3 { return position.cast<double>(); });
    const double share = std::max(0.005, static_cast<double>(mesh->triangles.size()) / 1e5);
    const double spacing = std::max(0.001, share * bounds_of(*mesh).sizes().norm());
    for (const auto& indices : mesh->triangles) {
      const auto [a, b, c] = triangle_of(*mesh, indices);
      for (const auto& [from, to] : {Segment{a, b}, Segment{b, c}, Segment{c, a}}) {
        const double length = (to - from).norm();
        for (int i = 1; i * spacing < length; ++i) points.push_back(mix(from, to, i * spacing / length));
      }
    }
  }
  return points;
}

std::vector<Capsule> capsules_round_clusters(std::span<const Vec3> outline, const Solid& solid) {
  constexpr double thin_enough = 0.016;
  constexpr std::size_t most_clusters = 12;
  std::vector<Cluster> clusters{Cluster(solid.points)};
  while (clusters.size() < most_clusters) {
    Cluster& fattest = *std::ranges::max_element(clusters, {}, [](const Cluster& one) { return one.capsule.radius; });
    std::optional<std::array<Cluster, 2>> halves =
        fattest.capsule.radius > thin_enough ? fattest.halves() : std::nullopt;
    if (!halves) break;
    fattest = std::move((*halves)[0]);
    clusters.push_back(std::move((*halves)[1]));
  }
  std::vector<Capsule> capsules(clusters.size());
  std::ranges::transform(clusters, capsules.begin(), &Cluster::capsule);
  // The samples miss the corners and edges, so grow the capsules to enclose those.
  for (const Vec3& point : outline) {
    const auto outside = [&](const Capsule& one) {
      return (nearest_point(one.axis, point) - point).norm() - one.radius;
    };
    Capsule& nearest = *std::ranges::min_element(capsules, {}, outside);
    nearest.radius += std::max(0.0, outside(nearest));
  }
  return capsules;
}

/// Covers a box, whose longest side is along x and shortest along z, with a thin capsule inside each edge and a row of
/// thick ones for the faces. All stand equally far outside it, and that distance is the least that leaves no gap.
std::vector<Capsule> capsules_round_box(const Box& box, const Mat3& axes) {
  const Vec3 half = box.sizes() / 2;
  const double thick = half.minCoeff();
  const Vec3 core = half.array() - thick;
  const int row = core.y() > 0.4 * thick ? 4 : 2;
  // An edge's capsule lies this far in, so that its end just takes in the corner.
  const auto inset_for = [&](double proud) { return std::min(thick, proud / (std::numbers::sqrt3 - 1)); };
  const auto leaves_a_gap = [&](double proud) {
    const auto covered_by = [&](double depth) { return std::sqrt(proud * (2 * depth + proud)); };
    const double left_by_edges = std::max(0.0, thick - inset_for(proud) - covered_by(inset_for(proud)));
    return std::hypot(left_by_edges, std::max(left_by_edges, core.y() / (row - 1))) > covered_by(thick);
  };
  const double proud = bisect({0.0, half.maxCoeff()}, 20, leaves_a_gap).high;

  std::vector<Capsule> capsules;
  const auto add = [&](const Vec3& end, Eigen::Index along, double depth) {
    Vec3 other = end;
    other[along] = -end[along];
    capsules.push_back({{axes * (box.center() + end), axes * (box.center() + other)}, depth + proud});
  };
  for (int i = 0; i < row; ++i) {
    const double across = 2.0 * i / (row - 1) - 1;
    add(core.cwiseProduct(Vec3(1, across, across)), 0, thick);
  }
  const Vec3 corner = half.array() - inset_for(proud);
  // These four corners share no edge, so their edges are all twelve.
  for (const Vec3& signs : {Vec3(1, 1, 1), Vec3(1, -1, -1), Vec3(-1, 1, -1), Vec3(-1, -1, 1)})
    for (const Eigen::Index along : {0, 1, 2}) add(corner.cwiseProduct(signs), along, inset_for(proud));
  return capsules;
}

/// Whether nearly all of the surface lies on the box, as a carton's or a crate's does.
bool is_box_shaped(const Solid& solid, const Box& box) {
  const auto is_on_it = [&](const Vec3& point) {
    const Vec3 inside = box.sizes() / 2 - (solid.axes.transpose() * point - box.center()).cwiseAbs();
    return inside.minCoeff() < 0.05 * box.sizes().minCoeff();
  };
  return 10 * std::ranges::count_if(solid.points, is_on_it) > 8 * std::ssize(solid.points);
}

double furthest_outside(std::span<const Capsule> capsules, const Box& box, const Mat3& axes) {
  double furthest = 0.0;
  for (const auto& [axis, radius] : capsules)
    for (const Vec3& end : {axis.from, axis.to})
      furthest = std::max(furthest,
                          radius + ((axes.transpose() * end - box.center()).cwiseAbs() - box.sizes() / 2).maxCoeff());
  return furthest;
}

}  // namespace

std::vector<Capsule> bounding_capsules_of(std::span<const Mesh* const> meshes, const Solid& solid) {
  const std::vector<Vec3> outline = points_on_edges(meshes);
  std::vector<std::vector<Capsule>> covers{capsules_round_clusters(outline, solid)};
  const Box box = extent_along(outline, solid.axes);
  if (is_box_shaped(solid, box)) covers.push_back(capsules_round_box(box, solid.axes));
  return std::ranges::min(covers, {}, [&](const auto& cover) { return furthest_outside(cover, box, solid.axes); });
}

}  // namespace crewfit
