#include "app/render/staging/vision_picture.h"

#include "analysis/vision/outside_view.h"

namespace crewfit {
namespace {

constexpr Colour blind{0.20F, 0.16F, 0.30F};

DrawList::Lines blind_zones(const OutsideView& view) {
  constexpr double radius = 0.3;
  // Draw only the band in which people look out, since the whole sphere would hide the head.
  constexpr int first_row = 50 / OutsideView::step;
  constexpr int first_column = 60 / OutsideView::step;
  DrawList::Lines hatching{.colour = blind};
  for (int row = first_row; row < OutsideView::rows - first_row; ++row)
    for (int column = first_column; column < OutsideView::columns - first_column; ++column) {
      if (view.seen_by(row, column) > 0) continue;
      for (const int step : {0, 1})
        hatching.ends.emplace_back((view.eyes + view.direction(row + step, column + step) * radius).cast<float>());
    }
  return hatching;
}

DrawList::Lines cone(const OutsideView& view, double half_angle, Colour colour) {
  constexpr int sides = 48;
  constexpr double length = 0.75;
  const Quat normal_line = view.heading * about_y(radians(15));
  const auto rim = [&](int i) -> Vec3f {
    return (view.eyes + normal_line * about_x(2 * pi * i / sides) * about_z(half_angle) * Vec3(length, 0, 0))
        .cast<float>();
  };
  DrawList::Lines lines{.colour = colour};
  for (int i = 0; i < sides; ++i) {
    lines.ends.insert(lines.ends.end(), {rim(i), rim(i + 1)});
    if (i % 4 == 0) lines.ends.insert(lines.ends.end(), {view.eyes.cast<float>(), rim(i)});
  }
  return lines;
}

}  // namespace

DrawList vision_picture(const Stance& stance, const Scene& scene) {
  constexpr Colour inner{0.05F, 0.55F, 0.95F};
  constexpr Colour outer{0.95F, 0.6F, 0.05F};
  const OutsideView view = outside_view(stance, scene);
  return {
      .lines = {cone(view, radians(15), inner), cone(view, radians(30), outer), blind_zones(view)},
      .legend = {{"Within 15° of the normal line of sight", inner}, {"Within 30°", outer}, {"No view outside", blind}}};
}

}  // namespace crewfit
