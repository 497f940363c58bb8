#include "analysis/scores/lifting.h"

#include "analysis/scores/tables.h"

namespace crewfit {
namespace {

/// The longest carry in metres. The equation allows a step or two, and this distance is Crewfit's choice.
constexpr double longest_carry = 2.0;

std::string_view why_not(const Situation& situation, double carried) {
  if (situation.carried[Side::left] != situation.carried[Side::right]) return "it is lifted with one hand";
  if (situation.is_seated) return "it is lifted while seated";
  if (std::ranges::count(situation.footing, LegSupport::knee) > 0) return "it is lifted while kneeling";
  return carried > longest_carry ? "it is carried for more than 2 m" : "";
}

}  // namespace

LiftEnd lift_end_of(const Situation& situation) {
  const Pose& pose = situation.pose;
  const Vec3 hands =
      mix(situation.point_of(LimbId::left_hand, Grip::hand), situation.point_of(LimbId::right_hand, Grip::hand), 0.5);
  const Vec2 out = (hands - mix(pose[Joint::l_ankle].translation, pose[Joint::r_ankle].translation, 0.5)).head<2>();
  const Vec2 left =
      (pose[Joint::l_ankle].rotation * Vec3::UnitY() + pose[Joint::r_ankle].rotation * Vec3::UnitY()).head<2>();
  return {out.norm(), hands.z() - situation.ground,
          std::atan2(std::abs(out.dot(left)), out.x() * left.y() - out.y() * left.x())};
}

Multipliers multipliers_for(const LiftEnd& end, double travel, double per_minute, double hours, Coupling coupling) {
  constexpr double slack = 1e-9;
  const double h = 100 * end.horizontal;
  const double v = 100 * end.vertical;
  const double d = 100 * travel;
  const double a = degrees(end.asymmetry);
  const int height = v < 75 - slack ? 1 : 2;
  const std::vector<double>& rates = tables().lift_rates.cells;
  const auto row = std::ranges::lower_bound(rates, per_minute - slack);
  const int duration = 1 + static_cast<int>(hours > 1) + static_cast<int>(hours > 2);
  return {.horizontal = h > 63 + slack ? 0.0 : 25 / std::max(h, 25.0),
          .vertical = v > 175 + slack ? 0.0 : 1 - 0.003 * std::abs(v - 75),
          .distance = d > 175 + slack ? 0.0 : 0.82 + 4.5 / std::max(d, 25.0),
          .asymmetry = a > 135 + slack ? 0.0 : 1 - 0.0032 * a,
          .frequency = row == rates.end()
                           ? 0.0
                           : tables().frequency.at({1 + static_cast<int>(row - rates.begin()), duration, height}),
          .coupling = tables().coupling.at({1 + static_cast<int>(coupling), height})};
}

void LiftFinder::see(double time, const Situation& situation) {
  std::erase_if(open_, [&](const auto& one) { return std::ranges::count(situation.carried, one.first) == 0; });
  for (const std::optional<std::size_t>& object : situation.carried) {
    if (!object) continue;
    if (!open_.contains(*object)) {
      open_[*object] = {lifts_.size(), situation.posture.world_from_root.translation};
      lifts_.push_back({.object = *object, .time = {time, time}, .ends = {lift_end_of(situation)}});
    }
    Lift& lift = lifts_[open_[*object].lift];
    lift.time.high = time;
    lift.ends[1] = lift_end_of(situation);
    lift.kilograms = std::max(lift.kilograms,
                              situation.kilograms_on(LimbId::left_hand) + situation.kilograms_on(LimbId::right_hand));
    Open& open = open_[*object];
    open.carried += (situation.posture.world_from_root.translation - open.hips).head<2>().norm();
    open.hips = situation.posture.world_from_root.translation;
    if (lift.out_of_scope.empty()) lift.out_of_scope = why_not(situation, open.carried);
  }
}

std::vector<Lift> LiftFinder::finished(const Work& work) const {
  std::vector<Lift> lifts = lifts_;
  for (Lift& lift : lifts) {
    lift.per_minute = work.per_minute * static_cast<double>(lifts.size());
    if (work.hours > 8) lift.out_of_scope = "the work goes on for more than 8 hours";
    if (work.coupling == Coupling::unacceptable) lift.out_of_scope = "the hold on it is unacceptable";
    if (work.has_shocks) lift.out_of_scope = "it is lifted with a jerk";
    for (std::size_t end = 0; end < 2; ++end)
      lift.multipliers[end] =
          multipliers_for(lift.ends[end], lift.travel(), lift.per_minute, work.hours, work.coupling);
  }
  return lifts;
}

}  // namespace crewfit
