#include "analysis/vision/edges.h"

#include "core/optimise/bisection.h"

namespace crewfit {

namespace {

constexpr int spokes = 12;

/// Search directions normal to the line. Straight down comes first, since most edges are horizontal.
std::vector<Vec3> spokes_round(const Vec3& line) {
  const Vec3 level = line.cross(Vec3::UnitZ());
  const Vec3 down = level.norm() > 1e-6 ? line.cross(level).normalized() : line.unitOrthogonal();
  std::vector<Vec3> all;
  all.reserve(spokes);
  for (int i = 0; i < spokes; ++i) all.push_back(from_rotation_vector(line * (2 * pi * i / spokes)) * down);
  return all;
}

}  // namespace

OcclusionEdge nearest_edge(const View& view, const Vec3& line, double widest, std::span<const Vec3> ways) {
  const std::optional<SurfaceHit> central = view(line);
  OcclusionEdge edge{.angle = widest, .of = central};
  double inner = 0.0;
  Vec3 found = Vec3::Zero();
  const auto try_way = [&](const Vec3& way, double outer) {
    std::optional<SurfaceHit> hit;
    const auto changes = [&](double angle) {
      const std::optional<SurfaceHit> there = view(line * std::cos(angle) + way * std::sin(angle));
      if (there) hit = there;
      return there.has_value() != central.has_value();
    };
    Range angle{inner, std::min(outer, edge.angle)};
    if (!changes(angle.high)) return;
    angle = bisect_to_width(angle, radians(0.01), std::not_fn(changes));
    edge = {.angle = angle.middle(), .of = hit ? hit : central};
    found = way;
  };

  const std::vector<Vec3> all = ways.empty() ? spokes_round(line) : std::vector(ways.begin(), ways.end());
  // The steps grow only when searching all round, which costs more.
  const double growth = ways.empty() ? 1.35 : 1.0;
  for (double outer = radians(0.4); inner < widest; outer = outer * growth + radians(0.5)) {
    for (const Vec3& way : all) try_way(way, outer);
    if (!found.isZero()) break;
    inner = outer;
  }
  inner *= 0.9;
  for (const double turn : {-0.5, 0.5, -0.25, 0.25})
    if (ways.empty() && !found.isZero())
      try_way(from_rotation_vector(line * (turn * 2 * pi / spokes)) * found, edge.angle);
  edge.to_visible = central ? found : Vec3(-found);
  if (central) edge.angle = -edge.angle;
  return edge;
}

}  // namespace crewfit
