#include "kinematics/skin/seat_flesh.h"

namespace crewfit {
namespace {

bool rests_on_pan(Joint bone) {
  return bone <= Joint::l_hip || bone == Joint::r_hip || (bone >= Joint::vl5 && bone <= Joint::vl3);
}

bool is_calf(Joint bone) { return bone == Joint::l_knee || bone == Joint::r_knee; }

/// A smooth max(height, 0), which presses flesh flat against a plane and rounds the rim.
double pressed(double height) {
  constexpr double rim = 0.006;
  if (height >= rim) return height;
  return height <= -rim ? 0.0 : (height + rim) * (height + rim) / (4 * rim);
}

/// Pushes thigh and calf vertices up and forward, out of the seat pan's front edge.
void press_on_edge(const Vec3& edge, const Vec3& along, const Vec3& pan_normal, std::span<Vec3f> points) {
  constexpr double most = 0.04;
  const std::span<const Joint> vertex_bones = skin_vertex_bones();
  for (const std::uint32_t i : points_on_a_seat()) {
    if (!is_calf(vertex_bones[i]) && !rests_on_pan(vertex_bones[i])) continue;
    const double under = pan_normal.dot(edge - points[i].cast<double>());
    const double behind = along.dot(edge - points[i].cast<double>());
    if (under <= 0 || behind <= 0) continue;
    points[i] +=
        ((pan_normal + along) * (std::min({under, behind, most}) * smooth_step(0.16, 0.1, under))).cast<float>();
  }
}

}  // namespace

bool meets_the_seat(Joint bone) { return bears_on_seat(bone) || is_calf(bone); }

std::span<const std::uint32_t> points_on_a_seat() {
  static const std::vector<std::uint32_t> points = [] {
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 0; i < skin_vertex_bones().size(); ++i)
      if (meets_the_seat(skin_vertex_bones()[i])) found.push_back(i);
    return found;
  }();
  return points;
}

void spread_on_seat(const Build& build, const SeatSupport& seat, const Transform& root_from_world,
                    std::span<Vec3f> points) {
  const std::span<const Joint> vertex_bones = skin_vertex_bones();
  const Vec3 corner = root_from_world * seat.corner;
  const Vec3 pan = root_from_world * seat.front_edge - corner;
  const Vec3 pan_normal = root_from_world.rotation * seat.pan_normal;
  const Vec3 back_normal = root_from_world.rotation * seat.back_normal;
  const auto near_hips = [](const Vec3& p) { return smooth_step(0.19, 0.05, p.z()) * smooth_step(0.36, 0.14, p.x()); };

  // Someone who is sitting down or getting up is pressed only as they come onto the pan.
  const double bearing = smooth_step(0.16, 0.07, -pan_normal.dot(corner) - build.hip_above_seat) *
                         smooth_step(0.17, 0.09, -pan.normalized().dot(corner) - pan.norm());
  const Vec3 along = (pan - pan_normal * pan_normal.dot(pan)).normalized();
  if (bearing == 0) {
    press_on_edge(corner + along * pan.norm(), along, pan_normal, points);
    return;
  }

  // The flesh's extent before spreading: sideways, back and down.
  Vec3 extent = Vec3::Constant(0.01);
  for (const std::uint32_t i : points_on_a_seat()) {
    const Vec3 p = points[i].cast<double>();
    if (rests_on_pan(vertex_bones[i]) && p.z() < 0.05 && p.x() < 0.14)
      extent = extent.cwiseMax(Vec3(std::abs(p.y()), -back_normal.dot(p), -pan_normal.dot(p)));
  }
  // Scale the flesh a little past each plane, so that pressing it back leaves a flat patch.
  constexpr double overfill = 0.008;
  const double wider = build.seated_breadth / 2 / extent[0] - 1;
  const double deeper = std::max(0.0, (build.hip_to_buttock + overfill) / extent[1] - 1);
  const double lower = std::max(0.0, (build.hip_above_seat + overfill) / extent[2] - 1);

  const Vec3 forward = pan.normalized();
  const double length = pan.norm();
  for (const std::uint32_t i : points_on_a_seat()) {
    if (!bears_on_seat(vertex_bones[i])) continue;
    Vec3 p = points[i].cast<double>();
    const double share = near_hips(p);
    const double behind = std::min(0.0, back_normal.dot(p));
    const double below = std::min(0.0, pan_normal.dot(p)) * smooth_step(0.01, -0.07, along.dot(p - corner) - length);
    p += share * (Vec3(0, wider * p.y(), 0) + back_normal * (deeper * behind) + pan_normal * (lower * below));
    const double ahead = back_normal.dot(p - corner);
    p += back_normal * ((pressed(ahead) - ahead) * (seat.has_backrest ? 1.0 : smooth_step(0.3, 0.2, p.z())));
    const double above = pan_normal.dot(p - corner);
    const double past_edge = forward.dot(p - corner) - length;
    p += pan_normal * ((pressed(above) - above) * smooth_step(0.05, 0.0, past_edge));
    points[i] = mix(points[i].cast<double>(), p, bearing).cast<float>();
  }
  press_on_edge(corner + along * pan.norm(), along, pan_normal, points);
}

}  // namespace crewfit
