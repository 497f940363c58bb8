#include "app/render/staging/volume_picture.h"

#include <fmt/format.h>

#include "reach/volume/volume_mesh.h"
#include "report/results/volume_output.h"

namespace crewfit {
namespace {

/// A colour map over 0 to 1, from blue through yellow to red, which most colour-blind people can also order.
Colour heat_colour(double share) {
  constexpr std::array<std::array<float, 3>, 3> stops{
      {{0.05F, 0.35F, 0.75F}, {0.98F, 0.88F, 0.35F}, {0.8F, 0.08F, 0.08F}}};
  const std::size_t from = share < 0.5 ? 0 : 1;
  const auto part = static_cast<float>(std::clamp(2 * share - static_cast<double>(from), 0.0, 1.0));
  const auto channel = [&](std::size_t i) { return std::lerp(stops[from][i], stops[from + 1][i], part); };
  return {channel(0), channel(1), channel(2)};
}

void add_map(const ReachVolume& volume, VolumePicture& picture) {
  for (const auto& [part, sheet] : volume.map.sheets) {
    Mesh mesh = sheet.mesh;
    for (std::size_t i = 0; i < mesh.colours.size(); ++i) {
      const double share =
          sheet.places[i] < 0 ? 0.0 : volume.map.places[static_cast<std::size_t>(sheet.places[i])].share;
      mesh.colours[i] = share > 0 ? heat_colour(1 - share) : Colour{0.5F, 0.5F, 0.52F};
    }
    picture.painted[part] = item_of(std::move(mesh));
  }
  int rank = 0;
  for (const SurfaceMap::Place& place : best_places(volume.map))
    picture.markers.push_back({.point = place.point, .label = std::to_string(++rank)});
  if (volume.map.places.empty()) return;
  picture.legend.push_back({volume.request.cohort ? "Surfaces: reached by all" : "Surfaces: reached", heat_colour(0)});
  if (volume.request.cohort)
    picture.legend.insert(picture.legend.end(), {{"by half", heat_colour(0.5)}, {"by a few", heat_colour(1)}});
  picture.legend.push_back({"by nobody", {0.6F, 0.6F, 0.62F}});
}

std::optional<Colour> colour_at(const Volumes& cheapest_first, const Vec3& point, bool shows_effort) {
  double least = any_depth;
  for (const auto& volume : cheapest_first) {
    if (!volume->tree.contains(point)) continue;
    if (!shows_effort) return volume->request.colour;
    least = std::min(least, volume->tree.effort(point));
  }
  return least == any_depth ? std::nullopt : std::optional(heat_colour(least));
}

}  // namespace

void VolumePicture::add_to(DrawList& list) const {
  for (DrawList::Item& item : list.items) {
    const auto found = painted.find(item.part);
    if (found == painted.end()) continue;
    item = {.mesh = found->second.mesh,
            .bounds = found->second.bounds,
            .finish = item.finish,
            .is_cut = item.is_cut,
            .part = item.part};
  }
  list.items.insert(list.items.end(), items.begin(), items.end());
  list.markers.insert(list.markers.end(), markers.begin(), markers.end());
  for (const DrawList::LegendEntry& key : legend)
    if (std::ranges::count(list.legend, key.label, &DrawList::LegendEntry::label) == 0) list.legend.push_back(key);
}

void VolumePicture::merge(const VolumePicture& other) {
  items.insert(items.end(), other.items.begin(), other.items.end());
  painted.insert(other.painted.begin(), other.painted.end());
  markers.insert(markers.end(), other.markers.begin(), other.markers.end());
  legend.insert(legend.end(), other.legend.begin(), other.legend.end());
}

VolumePicture picture_of(const World& world, const ReachVolume& volume, const VolumeLook& look) {
  VolumePicture picture;
  const Paint paint = [&](const Vec3& point) {
    return look.shows_effort ? heat_colour(volume.tree.effort(point)) : volume.request.colour;
  };
  if (!volume.tree.is_empty())
    picture.items.push_back(look.as_boxes ? item_of(boxes_of(volume.tree, paint),
                                                    look.slice ? DrawList::Finish::glass : DrawList::Finish::solid)
                                          : item_of(surface_of(volume.tree, paint), DrawList::Finish::shell));
  if (volume.request.depth > 0)
    picture.legend.push_back(
        {fmt::format("{}: {}", volume.request.name, size_text(world, volume)), volume.request.colour});
  add_map(volume, picture);
  return picture;
}

VolumePicture slice_of(const Volumes& volumes, const VolumeLook& look) {
  VolumePicture picture;
  if (look.shows_effort)
    picture.legend = {{"Easy", heat_colour(0)}, {"Moderate", heat_colour(0.5)}, {"Strained", heat_colour(1)}};
  Box bounds;
  for (const auto& volume : volumes) bounds.extend(volume->tree.bounds());
  if (!look.slice || bounds.isEmpty()) return picture;
  Volumes order = volumes;
  std::ranges::stable_sort(order, {}, [](const auto& one) {
    return one->request.lineage.empty() ? 0.0 : one->request.lineage.front().cost;
  });
  constexpr std::uint32_t across = 220;
  const auto [axis, at] = *look.slice;
  Mesh mesh;
  std::vector<bool> is_inside;
  for (std::uint32_t i = 0; i < across * across; ++i) {
    Vec3 point = bounds.min();
    point[axis] = at;
    for (const auto& [other, step] : {std::pair{(axis + 1) % 3, i % across}, {(axis + 2) % 3, i / across}})
      point[other] += bounds.sizes()[other] * step / (across - 1);
    const std::optional<Colour> colour = colour_at(order, point, look.shows_effort);
    mesh.positions.emplace_back(point.cast<float>());
    mesh.colours.push_back(colour.value_or(Colour{}));
    is_inside.push_back(colour.has_value());
    if (i % across == 0 || i < across) continue;
    for (const TriangleIndices& corners :
         {TriangleIndices{i, i - 1, i - across}, TriangleIndices{i - 1, i - across - 1, i - across}})
      if (std::ranges::all_of(corners, [&](std::uint32_t corner) { return is_inside[corner]; }))
        mesh.triangles.push_back(corners);
  }
  mesh.normals.resize(mesh.positions.size(), Vec3f::Unit(axis));
  if (!mesh.triangles.empty()) picture.items.push_back(item_of(std::move(mesh)));
  return picture;
}

VolumePicture picture_of(const World& world, const Volumes& volumes, const VolumeLook& look) {
  VolumePicture picture;
  for (const auto& volume : volumes) picture.merge(picture_of(world, *volume, look));
  picture.merge(slice_of(volumes, look));
  return picture;
}

}  // namespace crewfit
