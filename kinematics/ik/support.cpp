#include "kinematics/ik/support.h"

namespace crewfit {

SupportPolygon::SupportPolygon(std::span<const Vec2> points) {
  corners_.fill(Vec2::Zero());
  const auto is_before = [](const Vec2& a, const Vec2& b) { return std::pair(a.x(), a.y()) < std::pair(b.x(), b.y()); };
  // Gift wrapping, which is fast enough for so few points.
  corners_[0] = *std::ranges::min_element(points, is_before);
  while (count_ < point_limit && (count_ == 0 || corners_[count_] != corners_[0])) {
    const Vec2& from = corners_[count_];
    Vec2 to = from;
    for (const Vec2& point : points) {
      const double turn = (to - from).x() * (point - from).y() - (to - from).y() * (point - from).x();
      if (turn < -1e-12 || (turn <= 1e-12 && (point - from).squaredNorm() > (to - from).squaredNorm())) to = point;
    }
    corners_[++count_] = to;
  }
}

SupportPolygon::Edge SupportPolygon::edge(std::size_t index, const Vec2& point) const {
  const Vec2 along = (corners_[index + 1] - corners_[index]).normalized();
  const Vec2 inward(-along.y(), along.x());
  return {inward, inward.dot(corners_[index] - point)};
}

SupportPolygon::Edge Balance::edge(std::size_t index, const Vec2& centre, const Posture& posture) const {
  if (index < support_->edge_count()) return support_->edge(index, centre);
  SupportPolygon::Edge loosest{.outside = std::numeric_limits<double>::infinity()};
  for (const Side side : both_sides) {
    if (!toes_[side]) continue;
    const Vec2 ahead = (toes_[side]->rotation * Vec3::UnitY()).cross(Vec3::UnitZ()).head<2>().normalized();
    const double bearing = std::lerp(0.25, 0.04, smooth_step(0.0, radians(8), -posture.toes[side]));
    const double outside = ahead.dot(toes_[side]->translation.head<2>() - centre) - bearing;
    if (outside < loosest.outside) loosest = {ahead, outside};
  }
  return loosest;
}

double Balance::excess(const Body& body, const Posture& posture, const Pose& pose) const {
  double worst = -std::numeric_limits<double>::infinity();
  if (support_ == nullptr) return worst;
  const Vec2 centre = centre_of_mass(body.masses, pose).head<2>();
  for (std::size_t i = 0; i < edge_count(); ++i) worst = std::max(worst, edge(i, centre, posture).outside);
  return worst;
}

std::array<Vec2, 4> footprint(const Body& body, const Pose& pose, Side side) {
  const Transform& ankle = pose[end_joint(leg_on(side))];
  const Vec3 ball = body.effector(Grip::foot, side);
  const double heel = -0.6 * body.build.heel_back;
  const double half = 0.3 * body.dimensions["footbreadthhorizontal"];
  const auto corner = [&](double x, double y) -> Vec2 { return (ankle * Vec3(x, y, ball.z())).head<2>(); };
  return {corner(heel, -0.7 * half), corner(heel, 0.7 * half), corner(ball.x(), -half), corner(ball.x(), half)};
}

SupportPolygon support_of_both_feet(const Body& body, const Pose& pose) {
  std::array<Vec2, 8> points;
  std::ranges::copy(footprint(body, pose, Side::left), points.begin());
  std::ranges::copy(footprint(body, pose, Side::right), points.begin() + 4);
  return SupportPolygon(points);
}

}  // namespace crewfit
