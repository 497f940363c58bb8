#include "analysis/seating/setting.h"

namespace crewfit {

SettingRange setting_range(const World& world, std::size_t member) {
  const Member& who = world.crew[member];
  SettingRange range;
  if (!who.seat) return range;
  const PlacedSeat& seat = world.layout->seats[*who.seat];
  range.low.head<2>() << seat.free_x.low, std::ranges::min(seat.free_z, {}, &Range::low).low;
  range.high.head<2>() << seat.free_x.high, std::ranges::max(seat.free_z, {}, &Range::high).high;
  for (Eigen::Index i = 0; who.seat_position && i < 2; ++i) range.fix(i, seat.stopped(*who.seat_position)[i]);
  for (const Adjuster& adjuster : world.layout->adjusters) {
    if (adjuster.seat != who.seat) continue;
    range.low[2 + adjuster.slot] = adjuster.free.low;
    range.high[2 + adjuster.slot] = adjuster.free.high;
    if (who.seat_choice.adjustments) range.fix(2 + adjuster.slot, (*who.seat_choice.adjustments)[adjuster.slot]);
  }
  return range;
}

SeatSetting stated_setting(const World& world, std::size_t member) {
  return setting_range(world, member).clamp(SeatSetting::Zero());
}

SeatSetting setting_of(const Figure& figure) {
  return (SeatSetting() << figure.seat_position, figure.adjustments).finished();
}

void set_seat(const SeatSetting& setting, Figure& figure) {
  figure.seat_position = setting.head<2>();
  figure.adjustments = setting.tail<3>();
}

SeatSetting slope_of(const LinearMargin& linear_margin, const World& world, std::size_t member, const Control& target,
                     PartId part) {
  const Layout& layout = *world.layout;
  const std::optional<std::size_t>& seat = world.crew[member].seat;
  SeatSetting slope = SeatSetting::Zero();
  if (!seat) return slope;
  const std::optional<std::size_t> assembly =
      part >= 0 ? std::optional(layout.scene.part(part).assembly) : std::nullopt;
  Vec3 with_seat = linear_margin.body_gradient;
  if (target.moves_with_seat == seat) with_seat += linear_margin.target_gradient;
  if (part == own_body_part || (assembly && layout.seats_of_assembly[*assembly] == std::vector{*seat}))
    with_seat += linear_margin.part_gradient();
  for (Eigen::Index i = 0; i < 2; ++i) slope[i] = with_seat.dot(layout.seats[*seat].shift(Vec2::Unit(i)));
  for (std::size_t i = 0; i < layout.adjusters.size(); ++i) {
    const Adjuster& adjuster = layout.adjusters[i];
    if (adjuster.seat != seat) continue;
    if (target.adjuster == i) slope[2 + adjuster.slot] += linear_margin.target_gradient.dot(adjuster.axis);
    if (assembly && layout.adjuster_of(*assembly) == i)
      slope[2 + adjuster.slot] += linear_margin.part_gradient().dot(adjuster.axis);
  }
  return slope;
}

double preferred_hip_distance(double stature, double height, double wheel, double pan_angle) {
  constexpr double middling = 1.69;
  constexpr double as_reed = 0.0848 + 0.4659 * middling - 0.4301 * 0.526;
  return as_reed + 0.426 * (stature - middling) - 0.1732 * height + 0.4479 * wheel - 0.00104 * degrees(pan_angle);
}

}  // namespace crewfit
