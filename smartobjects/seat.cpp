#include "smartobjects/seat.h"

namespace crewfit {

Vec3 Seat::pan_direction() const {
  return Vec3(knee_point.x() - sit_point.x(), 0, knee_point.z() - sit_point.z()).normalized();
}
Vec3 Seat::pan_normal() const { return pan_direction().cross(Vec3::UnitY()); }
Vec3 Seat::back_direction() const { return {-std::sin(back_angle), 0, std::cos(back_angle)}; }
Vec3 Seat::back_normal() const { return Vec3::UnitY().cross(back_direction()); }

Vec2 Seat::within_travel(const Vec2& position) const {
  return {travel_x.clamp(position.x()), travel_z.clamp(position.y())};
}

}  // namespace crewfit
