#include "study/compile/mesh_units.h"

#include <fmt/format.h>

namespace crewfit {
namespace {

constexpr Range believable{0.02, 50.0};
constexpr Range likely{0.15, 40.0};

}  // namespace

MeshConversion conversion_for(const MeshSpec& spec, const Model& model) {
  Vec3 up = direction_of(spec.up.value_or(model.up.value_or(Axis::plus_z)));
  const Vec3 forward = spec.forward ? direction_of(*spec.forward) : Vec3::Unit(up.x() == 0 ? 0 : 2);
  if (up.dot(forward) != 0) up = Vec3::Unit(forward.z() == 0 ? 2 : 1);
  return {spec.metres_per_unit.value_or(model.metres_per_unit.value_or(1.0)), frame_with_axes(forward, up).conjugate()};
}

const LengthUnit& likely_unit(double length_in_file) {
  // Metres, then millimetres, are far the commonest.
  for (const std::size_t i : {0U, 2U, 1U, 3U, 4U})
    if (likely.contains(length_in_file * length_units[i].metres)) return length_units[i];
  return length_units[length_in_file > 1 ? 2 : 0];
}

std::optional<std::string> doubt_about_size(const MeshSpec& spec, const Model& model,
                                            std::span<const std::size_t> shown) {
  const double scale = conversion_for(spec, model).scale;
  std::vector<std::pair<double, std::size_t>> sizes;
  Box all;
  for (const std::size_t node : shown) {
    const Box bounds = bounds_of(model.nodes[node].mesh);
    sizes.emplace_back(bounds.sizes().maxCoeff() * scale, node);
    all.extend(bounds);
  }
  if (sizes.empty()) return std::nullopt;
  const double length = all.sizes().maxCoeff();
  // A cockpit in metres that is said to be in inches comes out no smaller than a real knob.
  const bool is_miniature = sizes.size() > 24 && scale < 1 && length * scale < 0.15 && likely.contains(length);
  if (believable.contains(length * scale) && !is_miniature) {
    if (!model.metres_per_unit || std::abs(scale / *model.metres_per_unit - 1) < 1e-4) return std::nullopt;
    return fmt::format(R"("units" makes this {:.3g} m long, but by the file's own unit it is {:.3g} m)", length * scale,
                       length * *model.metres_per_unit);
  }

  std::ranges::sort(sizes);
  const bool one_part_swamps =
      length * scale > believable.high && sizes.size() > 10 && sizes[sizes.size() * 9 / 10].first < 10;
  if (one_part_swamps)
    return fmt::format(
        R"(the mesh is {:.0f} m long, though most of it looks right in its unit; hide "{}" if it is not solid)",
        length * scale, model.nodes[sizes.back().second].name);
  const LengthUnit& unit = likely_unit(length);
  std::string others;
  for (const LengthUnit& other : length_units)
    if (other.symbol != unit.symbol && Range{0.3, 12.0}.contains(length * other.metres))
      others += fmt::format(R"(; "{}" would make it {:.3g} m)", other.symbol, length * other.metres);
  return fmt::format(
      R"(the mesh is {:.4g} m long, which is absurd beside a person; its likely unit is {} ("units": "{}" makes it {:.3g} m{}))",
      length * scale, unit.symbol, unit.symbol, length * unit.metres, others);
}

}  // namespace crewfit
