#include "study/compile/adjuster_paths.h"

#include <set>

#include "study/compile/resolve.h"

namespace crewfit {
namespace {

std::set<PartId> crossed_at(const Layout& layout, std::size_t adjuster, double setting) {
  const auto& trees = layout.scene.assemblies;
  const Transform shift = translation(layout.adjusters[adjuster].axis * setting);
  std::set<PartId> parts;
  for (std::size_t moved = 0; moved < trees.size(); ++moved) {
    if (layout.adjuster_of(moved) != adjuster) continue;
    for (std::size_t fixed = 0; fixed < trees.size(); ++fixed)
      if (!layout.adjuster_of(fixed) && layout.seats_of_assembly[fixed].empty())
        for (const PartId part : trees[fixed]->crossed_by(*trees[moved], shift)) parts.insert(part);
  }
  return parts;
}

/// What it passes through at zero, such as its own slot in the floor, is left out.
std::set<PartId> met_on_the_way(const Layout& layout, std::size_t adjuster) {
  constexpr int steps = 40;
  const Range& travel = layout.adjusters[adjuster].range;
  std::set<PartId> met;
  for (int step = 0; step <= steps; ++step)
    met.merge(crossed_at(layout, adjuster, travel.low + travel.width() * step / steps));
  for (const PartId part : crossed_at(layout, adjuster, 0.0)) met.erase(part);
  return met;
}

}  // namespace

void warn_of_adjuster_paths(const Study& study, CompiledStudy& compiled) {
  const Layout& layout = *compiled.world.layout;
  for (std::size_t i = 0; i < layout.adjusters.size(); ++i) {
    const Adjuster& adjuster = layout.adjusters[i];
    const ObjectSpec& seat = *find_named(study.objects, layout.seats[adjuster.seat].name);
    for (const PartId part : met_on_the_way(layout, i))
      compiled.warnings.push_back(error_at(
          study, seat.origin,
          fmt::format(R"(the adjuster "{}" runs into "{}", and sitters may set it past that; shorten its travel)",
                      adjuster.name, compiled.world.name_of(part))));
  }
}

}  // namespace crewfit
