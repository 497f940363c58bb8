#include "core/geometry/shapes.h"

namespace crewfit {
namespace {

constexpr double negligible = 1e-30;

/// Whether the point projects inside the triangle.
EIGEN_STRONG_INLINE bool is_over(const Triangle& t, const Vec3& normal, const Vec3& point) {
  return (t.b - t.a).cross(point - t.a).dot(normal) >= 0 && (t.c - t.b).cross(point - t.b).dot(normal) >= 0 &&
         (t.a - t.c).cross(point - t.c).dot(normal) >= 0;
}

/// Segment-segment closest points against all three edges at once, vectorised and without branches.
NearestPoints nearest_to_edges(const Segment& segment, const Triangle& triangle) {
  using Lanes = Eigen::Array4d;
  Eigen::Array<double, 4, 3> starts;
  Eigen::Array<double, 4, 3> v;
  for (Eigen::Index i = 0; i < 3; ++i) {
    starts.col(i) = Lanes(triangle.a[i], triangle.b[i], triangle.c[i], triangle.c[i]);
    v.col(i) = Lanes(triangle.b[i], triangle.c[i], triangle.a[i], triangle.a[i]) - starts.col(i);
  }
  const Vec3 u = segment.to - segment.from;
  const Lanes x = segment.from.x() - starts.col(0);
  const Lanes y = segment.from.y() - starts.col(1);
  const Lanes z = segment.from.z() - starts.col(2);
  const double uu = u.squaredNorm() + negligible;
  const Lanes vv = v.col(0).square() + v.col(1).square() + v.col(2).square() + negligible;
  const Lanes uv = u.x() * v.col(0) + u.y() * v.col(1) + u.z() * v.col(2);
  const Lanes u_gap = u.x() * x + u.y() * y + u.z() * z;
  const Lanes v_gap = v.col(0) * x + v.col(1) * y + v.col(2) * z;
  // For a parallel edge, any starting parameter gives the right answer.
  const Lanes first = ((uv * v_gap - vv * u_gap) / (uu * vv - uv * uv).max(1e-14 * uu * vv)).max(0.0).min(1.0);
  const Lanes t = ((uv * first + v_gap) / vv).max(0.0).min(1.0);
  const Lanes s = ((uv * t - u_gap) * (1 / uu)).max(0.0).min(1.0);
  const Lanes squared = (x + u.x() * s - v.col(0) * t).square() + (y + u.y() * s - v.col(1) * t).square() +
                        (z + u.z() * s - v.col(2) * t).square();
  const Eigen::Index nearer = squared[1] < squared[0] ? 1 : 0;
  const Eigen::Index edge = squared[2] < squared[nearer] ? 2 : nearer;
  return {segment.from + u * s[edge], (starts.row(edge) + v.row(edge) * t[edge]).transpose()};
}

}  // namespace

Vec3 nearest_point(const Triangle& triangle, const Vec3& point) {
  return nearest_points(Segment{point, point}, triangle).on_second;
}

NearestPoints nearest_points(const Segment& first, const Segment& second) {
  const Vec3 u = first.to - first.from;
  const Vec3 v = second.to - second.from;
  const Vec3 gap = first.from - second.from;
  const double uu = u.squaredNorm() + negligible;
  const double vv = v.squaredNorm() + negligible;
  const double uv = u.dot(v);
  const double determinant = uu * vv - uv * uv;
  double s = determinant > 1e-14 * uu * vv ? (uv * v.dot(gap) - vv * u.dot(gap)) / determinant : 0.0;
  const double t = std::clamp((uv * std::clamp(s, 0.0, 1.0) + v.dot(gap)) / vv, 0.0, 1.0);
  s = std::clamp((uv * t - u.dot(gap)) / uu, 0.0, 1.0);
  return {first.from + u * s, second.from + v * t};
}

NearestPoints nearest_points(const Segment& segment, const Triangle& triangle) {
  const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
  const double squared_normal = normal.squaredNorm();
  if (squared_normal > negligible) {
    const double from_height = normal.dot(segment.from - triangle.a);
    const double to_height = normal.dot(segment.to - triangle.a);
    if (from_height * to_height < 0) {
      const Vec3 through = segment.at(from_height / (from_height - to_height));
      if (is_over(triangle, normal, through)) return {through, through};
    } else {
      // The end nearer the plane is the answer if it lies over the face.
      const bool from_is_nearer = std::abs(from_height) <= std::abs(to_height);
      const Vec3& end = from_is_nearer ? segment.from : segment.to;
      if (is_over(triangle, normal, end))
        return {end, end - normal * ((from_is_nearer ? from_height : to_height) / squared_normal)};
    }
  }
  return nearest_to_edges(segment, triangle);
}

std::optional<double> crossing(const Segment& segment, const Triangle& triangle) {
  // A little slack, so that nothing slips between two triangles that share an edge.
  constexpr double slack = 1e-9;
  const Vec3 along = segment.to - segment.from;
  const Vec3 ab = triangle.b - triangle.a;
  const Vec3 ac = triangle.c - triangle.a;
  const Vec3 p = along.cross(ac);
  const double determinant = ab.dot(p);
  if (std::abs(determinant) < 1e-20) return std::nullopt;
  const Vec3 offset = (segment.from - triangle.a) / determinant;
  const Vec3 q = offset.cross(ab);
  const double u = offset.dot(p);
  const double v = along.dot(q);
  const double share = ac.dot(q);
  if (u < -slack || v < -slack || u + v > 1 + slack || share < 0 || share > 1) return std::nullopt;
  return share;
}

}  // namespace crewfit
