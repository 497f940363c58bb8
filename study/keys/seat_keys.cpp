#include <fmt/format.h>

#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void travel_key(Keys& keys, std::string_view name, Range& travel, bool is_required) {
  keys[name].required(is_required).span(travel);
  keys.expect(std::max(-travel.low, travel.high) <= 2, name,
              "a seat travels at most 2 m each way; are these millimetres?");
}

void adjuster_keys(Keys& keys, AdjusterSpec& adjuster) {
  keys["name"].required().new_name(adjuster.name);
  keys["parts"].required().means("What slides").references(adjuster.parts);
  keys["axis"].always().direction(adjuster.axis);
  travel_key(keys, "travel", adjuster.range, true);
  keys.expect(!adjuster.parts.empty(), "parts", "name what slides");
}

/// A seat as SAE drawings give it.
struct HPointSeat {
  Vec3 h_point = Vec3::Zero();
  double pan_angle = radians(8);
  double pan_length = 0.42;
};

/// These are found again from the two points, and so are rounded more than other figures.
HPointSeat by_h_point(const Seat& upright) {
  const auto coarse = [](double value) { return rounded(value, 7); };
  return {Vec3(upright.sit_point + h_point_offset(upright)).unaryExpr(coarse),
          radians(coarse(degrees(std::asin(upright.pan_direction().z())))),
          coarse((upright.knee_point - upright.sit_point).norm())};
}

void pan_keys(Keys& keys, SeatSpec& spec, HPointSeat& stated) {
  if (keys.reads()) spec.is_by_h_point = keys.given("h_point");
  const bool by_points = !spec.is_by_h_point;
  for (const char* const key :
       by_points ? std::array{"pan_angle", "pan_length"} : std::array{"sit_point", "knee_point"})
    keys.expect(!keys.given(key), key,
                R"(give "sit_point" and "knee_point", or else "h_point" with "pan_angle" and "pan_length")");
  if (keys.kept_when(by_points)) {
    keys["sit_point"].required(by_points).means("Where pan meets back, on the midline").point(spec.seat.sit_point);
    keys["knee_point"].required(by_points).means("The pan's front edge, on the midline").point(spec.seat.knee_point);
  }
  if (keys.kept_when(!by_points)) {
    keys["h_point"].always().means("Instead of those two").point(stated.h_point);
    keys["pan_angle"].always().means("With an H-point").angle(stated.pan_angle, {-20, 40});
    keys["pan_length"]
        .always()
        .means("With an H-point")
        .length(stated.pan_length, {0.15, 1}, "a pan is from 0.15 to 1 m long");
  }
}

void check_seat(const Keys& keys, const Seat& seat) {
  for (const auto& [key, point] : {std::pair{"brace_point", seat.brace_point},
                                   {"armrest_point", seat.armrest_point},
                                   {"console_point", seat.console_point}})
    keys.expect(!point || (point->y() > seat.sit_point.y() && (*point - seat.sit_point).norm() <= 1.5), key,
                R"(this is the left hand's place: to the left (+y) of "sit_point", and within 1.5 m of it)");
  keys.expect(Range{-10, 75}.contains(degrees(seat.back_angle), 1e-6), "recline",
              "the back ends up from -10 to 75 degrees");
  const Vec3 pan = seat.knee_point - seat.sit_point;
  keys.expect(Range{0.1, 1.0}.contains(pan.x()) && std::abs(pan.y()) <= 0.2 * pan.x(), "knee_point",
              R"(this must be 0.1 to 1 m ahead of "sit_point", along the object's +x; "rotation" turns a seat)");
  const double opening = degrees(std::acos(seat.pan_direction().dot(seat.back_direction())));
  keys.expect(Range{60, 160}.contains(opening), "",
              fmt::format("pan and back meet at {:.0f} degrees; a seat needs 60 to 160", opening));
}

}  // namespace

void seat_keys(Keys& keys, SeatSpec& spec) {
  Seat& seat = spec.seat;
  // The file gives the seat as it is designed, before it is reclined.
  Seat upright = seat;
  upright.back_angle = keys.reads() ? radians(10) : seat.back_angle - spec.recline;
  HPointSeat stated = spec.is_by_h_point ? by_h_point(upright) : HPointSeat{};
  pan_keys(keys, spec, stated);
  keys["back_angle"].always().means("From vertical").angle(upright.back_angle, {-10, 75});
  keys["recline"].means("Degrees more that the back is tipped").angle(spec.recline, {-30, 60});
  keys["compression"]
      .label("Compression")
      .means("How far someone of 77 kg sinks in")
      .length(seat.compression, {0, 0.08}, "a cushion gives from 0 to 0.08 m");
  keys["travel"].means("How far it adjusts").record([&](Keys& travel) {
    travel_key(travel, "x", seat.travel_x, false);
    travel_key(travel, "z", seat.travel_z, false);
  });
  keys["rail_angle"]
      .label("Rail angle")
      .means("By which its travel rises to the front")
      .angle(seat.rail_angle, {-60, 60});
  keys["parts"].label("Parts").means("What the seat is made of").references(spec.parts);
  keys["cushions"].means("Gives it a plain pan and back").flag(spec.cushions);
  keys["backrest"].flag(seat.has_backrest);
  keys["rolls_back"].means("Metres behind its place while empty").number(seat.rolls_back, {0, 1});
  keys["brace_point"].means("Where the left hand bears in sitting down").point(seat.brace_point);
  keys["armrest_point"].means("Where the left hand rests").point(seat.armrest_point);
  keys["console_point"].means("Where the left hand rests").point(seat.console_point);
  keys["adjusters"]
      .means("What else the sitter slides")
      .at_most(adjuster_limit, "a seat has at most three adjusters")
      .list(spec.adjusters, adjuster_keys);
  if (!keys.reads()) return;

  seat.back_angle = upright.back_angle;
  if (spec.is_by_h_point) {
    seat.knee_point = about_y(-stated.pan_angle) * Vec3(stated.pan_length, 0, 0);
    seat.sit_point = stated.h_point - h_point_offset(seat);
    seat.knee_point += seat.sit_point;
  }
  seat.back_angle += spec.recline;
  check_seat(keys, seat);
}

}  // namespace crewfit
