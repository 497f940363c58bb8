#include "app/render/staging/ground.h"

namespace crewfit {

void add_ground(double height, const Camera& camera, DrawList& list, double metre) {
  constexpr int half = 6;
  const double spacing = 0.5 * metre;
  const Vec3 centre(std::round(camera.target.x() / metre) * metre, std::round(camera.target.y() / metre) * metre,
                    height - 0.001 * metre);
  DrawList::Lines grid{.colour = list.is_dark ? Colour{0.23F, 0.25F, 0.30F} : Colour{0.78F, 0.81F, 0.85F}};
  for (int i = -half; i <= half; ++i)
    for (const Vec3& end : {Vec3(i, -half, 0), Vec3(i, half, 0), Vec3(-half, i, 0), Vec3(half, i, 0)})
      grid.ends.emplace_back((centre + end * spacing).cast<float>());
  list.lines.push_back(std::move(grid));

  const auto goes_under = [&](const DrawList::Item& item) {
    return item.finish == DrawList::Finish::solid && item.placed_bounds().min().z() < height - 0.06 * metre;
  };
  if (camera.orthographic || camera.position().z() < height || std::ranges::any_of(list.items, goes_under)) return;
  const auto size = static_cast<float>(2 * half * spacing);
  DrawList::Item& surface = list.items.emplace_back(
      item_of({.positions = {{-size, -size, 0}, {size, -size, 0}, {size, size, 0}, {-size, size, 0}},
               .triangles = {{0, 1, 2}, {0, 2, 3}}},
              DrawList::Finish::ground));
  surface.placement = translation(centre - Vec3(0, 0, 0.002 * camera.distance));
  surface.tint = list.background();
}

}  // namespace crewfit
