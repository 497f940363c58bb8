#include "kinematics/skeleton/swing_twist_limit.h"

namespace crewfit {
namespace {

double cross_z(const Vec3& a, const Vec3& b) { return a.x() * b.y() - a.y() * b.x(); }

}  // namespace

Vec3 swing_direction(double heading, double elevation) {
  return {std::sin(elevation) * std::cos(heading), std::sin(elevation) * std::sin(heading), -std::cos(elevation)};
}

double twist_of(const Quat& rotation) {
  return 2 * std::atan2(std::copysign(1.0, rotation.w()) * rotation.z(), std::abs(rotation.w()));
}

SwingTwistLimit::SwingTwistLimit(const Vec3& centre, std::span<const Vec3> corners, Range twist, bool twist_first,
                                 const Vec3& inward_ease)
    : centre_(centre),
      from_centre_(rotation_between(centre, bone_axis())),
      count_(std::min(corners.size(), corner_limit)),
      twist_(twist),
      half_low_(std::cos(twist.low / 2), std::sin(twist.low / 2)),
      half_high_(std::cos(twist.high / 2), std::sin(twist.high / 2)),
      twist_first_(twist_first),
      low_ease_(from_centre_ * inward_ease) {
  corners_.fill(bone_axis());
  outward_.fill(Vec3::Zero());
  const bool reversed = cross_z(from_centre_ * corners[0], from_centre_ * corners[1]) < 0;
  for (std::size_t i = 0; i < count_; ++i) corners_[i] = from_centre_ * corners[reversed ? count_ - 1 - i : i];
  corners_[count_] = corners_[0];
  for (std::size_t i = 0; i < count_; ++i) outward_[i] = corners_[i].cross(corners_[i + 1]).normalized();
}

Vec3 SwingTwistLimit::swing_of(const Quat& centred) const {
  const double order = twist_first_ ? -1.0 : 1.0;
  const double xz = order * centred.x() * centred.z();
  const double yz = order * centred.y() * centred.z();
  return {-2 * (xz + centred.w() * centred.y()), -2 * (yz - centred.w() * centred.x()),
          2 * (centred.x() * centred.x() + centred.y() * centred.y()) - 1};
}

double SwingTwistLimit::swing_violation(const Vec3& direction) const {
  double before = cross_z(corners_[0], direction);
  for (std::size_t i = 0; i < count_; ++i) {
    const double after = cross_z(corners_[i + 1], direction);
    if (before >= 0 && after <= 0) {
      // The sine of the angle past the edge, measured radially from the centre so that it is continuous across edges.
      const double edge_z =
          (before * corners_[i + 1].z() - after * corners_[i].z()) / cross_z(corners_[i], corners_[i + 1]);
      const double across = direction.head<2>().squaredNorm();
      return across < 1e-12 ? direction.z() : (direction.z() - edge_z) * std::sqrt(across / (across + edge_z * edge_z));
    }
    before = after;
  }
  return direction.z();
}

Vec3 SwingTwistLimit::centred_violations(const Quat& centred) const {
  // The cosine and sine of half the twist.
  const double scale =
      std::copysign(1 / std::sqrt(centred.w() * centred.w() + centred.z() * centred.z() + 1e-300), centred.w());
  const double w = scale * centred.w();
  const double z = scale * centred.z();
  const Vec3 direction = swing_of(centred);
  return {2 * (w * half_low_.y() - z * half_low_.x()) - low_ease_.dot(direction),
          2 * (z * half_high_.x() - w * half_high_.y()) - high_ease_.dot(direction), swing_violation(direction)};
}

std::size_t SwingTwistLimit::edge_towards(const Quat& rotation) const {
  const Vec3 direction = swing_of(from_centre_ * rotation);
  for (std::size_t i = 0; i < count_; ++i)
    if (cross_z(corners_[i], direction) >= 0 && cross_z(corners_[i + 1], direction) <= 0) return i;
  return 0;
}

Eigen::Vector<double, 5> SwingTwistLimit::violations(const Quat& rotation, std::size_t edge) const {
  const Quat centred = from_centre_ * rotation;
  const Vec3 direction = swing_of(centred);
  const auto past = [&](std::size_t neighbour, const Vec3& far_corner) {
    return outward_[neighbour].dot(far_corner) < 0 ? outward_[neighbour].dot(direction) : -pi;
  };
  const Vec3 own = centred_violations(centred);
  return {own[0], own[1], outward_[edge].dot(direction), past((edge + count_ - 1) % count_, corners_[edge + 1]),
          past((edge + 1) % count_, corners_[edge])};
}

Vec3 SwingTwistLimit::nearest_on_edge(const Vec3& direction) const {
  Vec3 best = corners_[0];
  for (std::size_t i = 0; i < count_; ++i) {
    const Vec3 foot = direction - outward_[i] * outward_[i].dot(direction);
    const bool on_arc =
        corners_[i].cross(foot).dot(outward_[i]) > 0 && foot.cross(corners_[i + 1]).dot(outward_[i]) > 0;
    const Vec3 candidate = on_arc ? foot.normalized() : corners_[i];
    if (candidate.dot(direction) > best.dot(direction)) best = candidate;
  }
  return best;
}

Quat SwingTwistLimit::clamp(const Quat& rotation) const {
  const Quat centred = from_centre_ * rotation;
  if (centred_violation(centred) <= 0) return rotation;
  Vec3 direction = swing_of(centred);
  if (swing_violation(direction) > 0) direction = nearest_on_edge(direction);
  const Quat swing = rotation_between(bone_axis(), direction);
  const auto eased = [&](const Vec3& ease) { return 2 * std::asin(ease.dot(direction) / 2); };
  const Quat twist =
      about_z(std::clamp(twist_of(centred), twist_.low - eased(low_ease_), twist_.high + eased(high_ease_)));
  return from_centre_.conjugate() * (twist_first_ ? twist * swing : swing * twist);
}

std::array<Vec3, SwingTwistLimit::corner_limit> SwingTwistLimit::corners_from_hanging() const {
  std::array<Vec3, corner_limit> corners;
  for (std::size_t i = 0; i < corner_limit; ++i) corners[i] = from_centre_.conjugate() * corners_[i];
  return corners;
}

SwingTwistLimit SwingTwistLimit::for_other_side() const {
  std::array<Vec3, corner_limit> corners = corners_from_hanging();
  for (Vec3& corner : corners) corner = mirrored(corner);
  SwingTwistLimit other(mirrored(centre_), std::span(corners).first(count_), {-twist_.high, -twist_.low}, twist_first_);
  other.low_ease_ = mirrored(high_ease_);
  other.high_ease_ = mirrored(low_ease_);
  return other;
}

SwingTwistLimit SwingTwistLimit::narrowed(double share) const {
  if (share == 1) return *this;
  const auto lowered = [&](const Vec3& direction) {
    const Vec3 swing = rotation_vector(rotation_between(bone_axis(), direction));
    return Vec3(from_rotation_vector(swing * share) * bone_axis());
  };
  std::array<Vec3, corner_limit> corners = corners_from_hanging();
  for (Vec3& corner : corners) corner = lowered(corner);
  SwingTwistLimit less(lowered(centre_), std::span(corners).first(count_), {twist_.low * share, twist_.high * share},
                       twist_first_);
  const Quat recentre = less.from_centre_ * from_centre_.conjugate();
  less.low_ease_ = recentre * low_ease_ * share;
  less.high_ease_ = recentre * high_ease_ * share;
  return less;
}

}  // namespace crewfit
