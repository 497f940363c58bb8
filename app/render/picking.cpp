#include "app/render/picking.h"

namespace crewfit {
namespace {

void pick_in(const DrawList& list, const DrawList::Item& item, const Segment& ray, double& least,
             std::optional<Pick>& first) {
  const Segment local = inverse(item.placement) * ray;
  if ((nearest_point(local, item.bounds.center()) - item.bounds.center()).norm() > item.bounds.sizes().norm() / 2)
    return;
  const auto corner = [&](std::uint32_t index) -> Vec3 { return item.mesh->positions[index].cast<double>(); };
  for (const auto& [a, b, c] : item.mesh->triangles) {
    const Triangle triangle{corner(a), corner(b), corner(c)};
    const std::optional<double> share = crossing(local, triangle);
    if (!share || *share >= least || (item.is_cut && list.is_cut_away(ray.at(*share)))) continue;
    least = *share;
    const Vec3 point = local.at(least);
    const Vec3 nearest =
        std::ranges::min({triangle.a, triangle.b, triangle.c}, {}, [&](const Vec3& p) { return (p - point).norm(); });
    first = Pick{item.part, ray.at(least),
                 item.placement.rotation * hit_between(local, triangle, {point, point}, item.part).normal,
                 item.placement * nearest, point};
  }
}

}  // namespace

std::optional<Pick> pick(const DrawList& list, const Segment& ray, bool with_people) {
  std::optional<Pick> first;
  double least = 2.0;
  for (const DrawList::Finish finish : {DrawList::Finish::solid, DrawList::Finish::glass}) {
    if (first) break;
    for (const DrawList::Item& item : list.items)
      if (item.finish == finish && item.part != no_part && (with_people || item.part >= 0))
        pick_in(list, item, ray, least, first);
  }
  return first;
}

}  // namespace crewfit
