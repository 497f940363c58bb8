#include "study/compile/travel_paths.h"

#include "study/compile/resolve.h"

namespace crewfit {
namespace {

/// Says which assemblies slide.
using Slides = std::function<bool(std::size_t)>;

std::set<PartId> crossed_at(const Layout& layout, const Slides& slides, const Vec3& shift) {
  const auto& trees = layout.scene.assemblies;
  std::set<PartId> parts;
  for (std::size_t moved = 0; moved < trees.size(); ++moved) {
    if (!slides(moved)) continue;
    for (std::size_t fixed = 0; fixed < trees.size(); ++fixed)
      if (!layout.adjuster_of(fixed) && layout.seats_of_assembly[fixed].empty())
        for (const PartId part : trees[fixed]->crossed_by(*trees[moved], translation(shift))) parts.insert(part);
  }
  return parts;
}

/// What it passes through at zero, such as its own slot in the floor, is left out.
std::set<PartId> met_on_the_way(const Layout& layout, const Slides& slides, const Segment& way) {
  constexpr int steps = 40;
  std::set<PartId> met;
  for (int step = 0; step <= steps; ++step) met.merge(crossed_at(layout, slides, way.at(1.0 * step / steps)));
  for (const PartId part : crossed_at(layout, slides, Vec3::Zero())) met.erase(part);
  return met;
}

}  // namespace

std::set<PartId> met_by_seat(const Layout& layout, std::size_t seat) {
  const PlacedSeat& placed = layout.seats[seat];
  const Range& x = placed.seat.travel_x;
  const Range& z = placed.seat.travel_z;
  const Slides slides = [&](std::size_t assembly) { return layout.seats_of_assembly[assembly] == std::vector{seat}; };
  std::set<PartId> met = met_on_the_way(layout, slides, {placed.shift({x.low, z.low}), placed.shift({x.high, z.high})});
  met.merge(met_on_the_way(layout, slides, {placed.shift({x.low, z.high}), placed.shift({x.high, z.low})}));
  return met;
}

void warn_of_adjuster_paths(const Study& study, CompiledStudy& compiled) {
  const Layout& layout = *compiled.world.layout;
  for (std::size_t i = 0; i < layout.adjusters.size(); ++i) {
    const Adjuster& adjuster = layout.adjusters[i];
    const ObjectSpec& seat = *find_named(study.objects, layout.seats[adjuster.seat].name);
    const Slides slides = [&](std::size_t assembly) { return layout.adjuster_of(assembly) == i; };
    for (const PartId part :
         met_on_the_way(layout, slides, {adjuster.axis * adjuster.range.low, adjuster.axis * adjuster.range.high}))
      compiled.warnings.push_back(error_at(
          study, seat.origin,
          fmt::format(R"(the adjuster "{}" runs into "{}", and sitters may set it past that; shorten its travel)",
                      adjuster.name, compiled.world.name_of(part))));
  }
}

}  // namespace crewfit
