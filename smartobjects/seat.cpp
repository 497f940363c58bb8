#include "smartobjects/seat.h"

namespace crewfit {

Vec3 Seat::pan_direction() const {
  return Vec3(knee_point.x() - sit_point.x(), 0, knee_point.z() - sit_point.z()).normalized();
}
Vec3 Seat::pan_normal() const { return pan_direction().cross(Vec3::UnitY()); }
Vec3 Seat::back_direction() const { return {-std::sin(back_angle), 0, std::cos(back_angle)}; }
Vec3 Seat::back_normal() const { return Vec3::UnitY().cross(back_direction()); }

Vec3 Seat::shift(const Vec2& position) const {
  return {position.x() * std::cos(rail_angle), 0, position.x() * std::sin(rail_angle) + position.y()};
}

double Seat::sinkage(double kilograms) const { return compression * std::cbrt(kilograms / reference_mass); }

Vec3 h_point_offset(const Seat& seat) {
  // Perpendicular distances from the back and the compressed pan. They put an average man's hips 19 mm ahead of the
  // H-point and level with it, as in Brolin's Virtual Driver.
  constexpr double off_the_back = 0.13;
  const double off_the_pan = 0.074 - seat.compression;
  const double sine = seat.pan_direction().dot(seat.back_normal());
  return (seat.pan_direction() * off_the_back + seat.back_direction() * off_the_pan) / sine;
}

Vec2 Seat::within_travel(const Vec2& position) const {
  return {travel_x.clamp(position.x()), travel_z.clamp(position.y())};
}

}  // namespace crewfit
