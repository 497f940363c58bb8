#include "study/keys/seat_fields.h"

#include <fmt/format.h>

#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

using namespace writing;

Range read_travel(const JsonReader& in) {
  if (!in) return {};
  const Range travel = read_lengths_range(in);
  if (std::max(-travel.low, travel.high) > 2.0) in.fail("a seat travels at most 2 m each way; are these millimetres?");
  return travel;
}

AdjusterSpec read_adjuster(const JsonReader& in, std::set<std::string>& taken) {
  in.allow_keys({"name", "parts", "axis", "travel"});
  AdjusterSpec adjuster{read_new_name(in, taken), read_references(in.required("parts")),
                        in["axis"] ? read_direction(in["axis"]) : Vec3::UnitX(), read_travel(in.required("travel"))};
  if (adjuster.parts.empty()) in["parts"].fail("name what slides");
  return adjuster;
}

/// The seat's back angle must be the one that it is designed for.
void read_points(const JsonReader& in, Seat& seat) {
  for (const char* const key :
       in["h_point"] ? std::array{"sit_point", "knee_point"} : std::array{"pan_angle", "pan_length"})
    if (in[key])
      in[key].fail(R"(give "sit_point" and "knee_point", or else "h_point" with "pan_angle" and "pan_length")");
  if (!in["h_point"]) {
    seat.sit_point = in.required("sit_point").point();
    seat.knee_point = in.required("knee_point").point();
    return;
  }
  const double length = in["pan_length"].length(0.42);
  if (!Range{0.15, 1.0}.contains(length)) in["pan_length"].fail("a pan is from 0.15 to 1 m long");
  seat.knee_point = about_y(-radians(in["pan_angle"].number_in({-20, 40}, 8))) * Vec3(length, 0, 0);
  seat.sit_point = in["h_point"].point() - h_point_offset(seat);
  seat.knee_point += seat.sit_point;
}

void read_hand_points(const JsonReader& in, Seat& seat) {
  for (const auto& [key, point] : seat_hand_points) {
    if (!in[key]) continue;
    seat.*point = in[key].point();
    const Vec3 offset = *(seat.*point) - seat.sit_point;
    if (offset.y() <= 0 || offset.norm() > 1.5)
      in[key].fail(R"(this is the left hand's place: to the left (+y) of "sit_point", and within 1.5 m of it)");
  }
}

Json points_json(const SeatSpec& spec, const Seat& upright) {
  if (!spec.is_by_h_point)
    return Json::object({{"sit_point", list(upright.sit_point)}, {"knee_point", list(upright.knee_point)}});
  // These are found again from the two points, and so are rounded more.
  const auto coarse = [](double value) { return rounded(value, 7); };
  return Json::object({{"h_point", Json::array_of(Vec3(upright.sit_point + h_point_offset(upright)), coarse)},
                       {"pan_angle", coarse(degrees(std::asin(upright.pan_direction().z())))},
                       {"pan_length", coarse((upright.knee_point - upright.sit_point).norm())}});
}

Json adjuster_json(const AdjusterSpec& adjuster) {
  Json out = Json::object({{"name", adjuster.name}});
  add_references(out, "parts", adjuster.parts);
  out.add("axis", list(adjuster.axis));
  out.add("travel", range_json(adjuster.range));
  return out;
}

}  // namespace

SeatSpec read_seat(const JsonReader& in) {
  in.allow_keys({"sit_point", "knee_point", "back_angle", "travel", "parts", "cushions", "backrest", "rolls_back",
                 "brace_point", "armrest_point", "console_point", "h_point", "pan_angle", "pan_length", "compression",
                 "recline", "rail_angle", "adjusters"});
  in["travel"].allow_keys({"x", "z"});
  Seat seat{.back_angle = radians(in["back_angle"].number_in({-10, 75}, 10)),
            .travel_x = read_travel(in["travel"]["x"]),
            .travel_z = read_travel(in["travel"]["z"]),
            .has_backrest = in["backrest"].boolean(true),
            .rolls_back = in["rolls_back"].number_in({0, 1}),
            .rail_angle = radians(in["rail_angle"].number_in({-60, 60})),
            .compression = in["compression"].length()};
  if (!Range{0, 0.08}.contains(seat.compression)) in["compression"].fail("a cushion gives from 0 to 0.08 m");
  read_points(in, seat);
  read_hand_points(in, seat);
  const double recline = radians(in["recline"].number_in({-30, 60}));
  seat.back_angle += recline;
  if (!Range{-10, 75}.contains(degrees(seat.back_angle), 1e-6))
    in["recline"].fail("the back ends up from -10 to 75 degrees");
  const Vec3 pan = seat.knee_point - seat.sit_point;
  const double opening = degrees(std::acos(seat.pan_direction().dot(seat.back_direction())));
  if (!Range{0.1, 1.0}.contains(pan.x()) || std::abs(pan.y()) > 0.2 * pan.x())
    in["knee_point"].fail(
        R"(this must be 0.1 to 1 m ahead of "sit_point", along the object's +x; "rotation" turns a seat)");
  else if (!Range{60, 160}.contains(opening))
    in.fail(fmt::format("pan and back meet at {:.0f} degrees; a seat needs 60 to 160", opening));
  if (in["adjusters"].elements().size() > adjuster_limit) in["adjusters"].fail("a seat has at most three adjusters");
  return {seat,
          read_references(in["parts"]),
          in["cushions"].boolean(),
          static_cast<bool>(in["h_point"]),
          recline,
          read_named(in["adjusters"], read_adjuster)};
}

Json seat_json(const SeatSpec& spec) {
  Seat seat = spec.seat;
  seat.back_angle -= spec.recline;
  Json out = points_json(spec, seat);
  out.add("back_angle", number(degrees(seat.back_angle)));
  if (spec.recline != 0) out.add("recline", number(degrees(spec.recline)));
  if (seat.compression != 0) out.add("compression", number(seat.compression));
  Json travel = Json::object();
  if (seat.travel_x != Range{}) travel.add("x", range_json(seat.travel_x));
  if (seat.travel_z != Range{}) travel.add("z", range_json(seat.travel_z));
  if (!travel.items.empty()) out.add("travel", travel);
  if (seat.rail_angle != 0) out.add("rail_angle", number(degrees(seat.rail_angle)));
  add_references(out, "parts", spec.parts);
  if (spec.cushions) out.add("cushions", true);
  if (!seat.has_backrest) out.add("backrest", false);
  if (seat.rolls_back > 0) out.add("rolls_back", number(seat.rolls_back));
  for (const auto& [key, point] : seat_hand_points)
    if (seat.*point) out.add(key, list(*(seat.*point)));
  if (!spec.adjusters.empty()) out.add("adjusters", Json::array_of(spec.adjusters, adjuster_json));
  return out;
}

}  // namespace crewfit
