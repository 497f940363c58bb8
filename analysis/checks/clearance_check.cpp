#include "analysis/checks/clearance_check.h"

#include "analysis/checks/travel.h"
#include "analysis/clearance/gauge.h"
#include "analysis/clearance/overlaps.h"

namespace crewfit {

CheckResult evaluate_clearance(const Check& check, const Stance& stance, const Layout& layout, PosedSkin& skin,
                               const Quat& facing) {
  const auto& terms = check.terms.as<ClearanceTerms>();
  const ClearanceGauge gauge(stance, skin, terms.region, [&](PartId part) {
    return (check.only.empty() || std::ranges::binary_search(check.only, part)) &&
           !std::ranges::binary_search(check.but, part);
  });
  const Vec3 sweep = facing * terms.sweep;
  Obstacles all = stance.surroundings.hard();
  // The person's own seat counts only if the check names its parts.
  const std::vector<Obstacles::PlacedTree>& seat = stance.surroundings.seat().trees;
  if (!check.only.empty()) all.trees.insert(all.trees.end(), seat.begin(), seat.end());

  CheckResult result{.posture = stance.figure.posture};
  Gap gap{.on_skin = skin.point(patches_of(terms.region).back().points[0])};
  gauge.narrow(all, sweep, gap);
  for (std::size_t mover = 0; terms.through_travel && mover < layout.movers.size(); ++mover)
    for (const Travel& travel : stops_through(layout, mover)) {
      if (travel.empty()) continue;
      const Obstacles moved{.trees = trees_moved(layout, mover, places_in(layout, {.travel = travel})[mover], all)};
      if (gauge.narrow(moved, sweep, gap)) result.travel = travel;
    }

  // Deep penetration of the seat still counts, except where it bears the body: a canopy may be modelled as part of it.
  const bool is_borne =
      terms.region == BodyRegion::hips || (terms.region >= BodyRegion::thighs && terms.region < BodyRegion::knees);
  if (Gap sunk{.metres = std::min(gap.metres, -least_reported_seat_overlap)};
      !is_borne && gauge.narrow(stance.surroundings.seat(), Vec3::Zero(), sunk))
    gap = sunk;

  const double spare = gap.metres - terms.by;
  const bool passes = spare > least_margin;
  result.verdict = passes ? Verdict::pass : Verdict::fail;
  result.margin = passes ? spare : std::min(spare, -least_margin);
  result.cause = passes ? Cause::none : Cause::blocked;
  result.blocking_part = gap.part;
  result.blocked_bone = gap.bone;
  result.target = gap.on_skin;
  result.linear_margin = {result.margin, gap.away};
  if (gap.part != no_part) result.line = {gap.on_skin, gap.on_skin - gap.away * gap.metres};
  return result;
}

}  // namespace crewfit
