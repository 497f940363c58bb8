#include "smartobjects/solid.h"

#include <Eigen/Eigenvalues>

#include "core/base/units.h"

namespace crewfit {

namespace {

constexpr std::size_t point_count = 1500;

template <typename Visitor>
void for_each_triangle(std::span<const Mesh* const> meshes, const Visitor& visit) {
  for (const Mesh* const mesh : meshes)
    for (const TriangleIndices& corners : mesh->triangles) visit(triangle_of(*mesh, corners));
}

Vec3 area_vector(const Triangle& t) { return (t.b - t.a).cross(t.c - t.a) / 2; }

std::vector<Vec3> points_over(std::span<const Mesh* const> meshes, std::size_t count) {
  double area = 0.0;
  for_each_triangle(meshes, [&](const Triangle& t) { area += area_vector(t).norm(); });
  std::vector<Vec3> points;
  double owed = 0.5;
  for_each_triangle(meshes, [&](const Triangle& t) {
    owed += area_vector(t).norm() / std::max(area, 1e-12) * static_cast<double>(count);
    while (owed >= 1) {
      // The R2 low-discrepancy sequence, folded into the triangle.
      const auto index = static_cast<double>(points.size());
      Vec2 at(std::fmod(0.5 + 0.7548776662 * index, 1.0), std::fmod(0.5 + 0.5698402910 * index, 1.0));
      if (at.sum() > 1) at = Vec2::Ones() - at;
      points.emplace_back(t.a + (t.b - t.a) * at.x() + (t.c - t.a) * at.y());
      owed -= 1;
    }
  });
  return points;
}

/// Finds volume and centroid from signed tetrahedra. The mesh counts as closed if its area vectors nearly cancel.
void find_volume(std::span<const Mesh* const> meshes, Solid& solid) {
  Vec3 moment = Vec3::Zero();
  Vec3 facing = Vec3::Zero();
  double area = 0.0;
  double volume = 0.0;
  for_each_triangle(meshes, [&](const Triangle& t) {
    const double cone = area_vector(t).dot(t.a - solid.middle) / 3;
    volume += cone;
    moment += (t.a + t.b + t.c + solid.middle) * (cone / 4);
    facing += area_vector(t);
    area += area_vector(t).norm();
  });
  const bool is_closed = facing.norm() < 0.02 * area && std::abs(volume) > 0.01 * solid.sizes.prod() &&
                         solid.bounds.contains(Vec3(moment / volume));
  solid.volume = is_closed ? std::min(std::abs(volume), solid.sizes.prod()) : solid.sizes.prod() / 2;
  if (is_closed) solid.centre = moment / volume;
}

/// Fits an oriented box. A cube or cylinder has no unique principal axes, so rotations about z are tried too.
void fit_box(const PrincipalAxes& principal, const Quat& own_axes, Solid& solid) {
  double least = std::numeric_limits<double>::infinity();
  const auto consider = [&](const Mat3& axes) {
    const Box box = extent_along(solid.points, axes);
    const double volume = (box.sizes().array() + 0.002).prod();
    if (volume > 0.97 * least) return;
    least = volume;
    std::array<Eigen::Index, 3> order{0, 1, 2};
    std::ranges::stable_sort(order, std::greater{}, [&](Eigen::Index i) { return box.sizes()[i]; });
    solid.axes << axes.col(order[0]), axes.col(order[1]), axes.col(order[0]).cross(axes.col(order[1]));
    solid.sizes = {box.sizes()[order[0]], box.sizes()[order[1]], box.sizes()[order[2]]};
    solid.middle = axes * box.center();
  };
  consider(own_axes.toRotationMatrix());
  consider(principal.axes);
  for (int step = 1; step < 30; ++step) consider((own_axes * about_z(radians(3 * step))).toRotationMatrix());
}

}  // namespace

PrincipalAxes principal_axes_of(std::span<const Vec3> points) {
  PrincipalAxes principal;
  if (points.empty()) return principal;
  const auto count = static_cast<double>(points.size());
  for (const Vec3& point : points) principal.mean += point / count;
  Mat3 covariance = Mat3::Zero();
  for (const Vec3& point : points) covariance += (point - principal.mean) * (point - principal.mean).transpose();
  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  solver.computeDirect(covariance / count);
  principal.axes = frame_with_axes(solver.eigenvectors().col(2), solver.eigenvectors().col(0)).toRotationMatrix();
  principal.deviations = solver.eigenvalues().reverse().cwiseMax(0.0).cwiseSqrt();
  return principal;
}

Box extent_along(std::span<const Vec3> points, const Mat3& axes) {
  Box box;
  for (const Vec3& point : points) box.extend(Vec3(axes.transpose() * point));
  return box;
}

Solid solid_of(std::span<const Mesh* const> meshes, const Quat& own_axes) {
  Solid solid{points_over(meshes, point_count)};
  for (const Mesh* const mesh : meshes) solid.bounds.extend(bounds_of(*mesh));
  if (solid.points.empty()) return solid;
  const PrincipalAxes principal = principal_axes_of(solid.points);
  solid.centre = principal.mean;
  fit_box(principal, own_axes, solid);
  find_volume(meshes, solid);
  return solid;
}

}  // namespace crewfit
