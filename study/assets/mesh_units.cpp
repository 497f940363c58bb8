#include "study/assets/mesh_units.h"

#include <fmt/format.h>

#include "study/document/find_file.h"

namespace crewfit {
namespace {

/// Overall lengths of a mesh, in metres.
constexpr Range plausible_length{0.02, 50.0};
constexpr Range typical_length{0.15, 40.0};
constexpr Range workplace_length{0.3, 12.0};
constexpr Range length_assumed_metres{0.02, 20.0};
constexpr double far_from_the_crew = 10.0;

struct PartSizes {
  double length = 0.0;                 ///< Of all the parts together, in the file's unit.
  std::optional<std::string> largest;  ///< Its name, if nine parts in ten are under 10 m long.
};

PartSizes measure_parts(const Model& model, std::span<const std::size_t> nodes, double scale) {
  std::vector<std::pair<double, std::size_t>> sizes;
  Box all;
  for (const std::size_t node : nodes) {
    const Box bounds = bounds_of(model.nodes[node].mesh);
    sizes.emplace_back(bounds.sizes().maxCoeff() * scale, node);
    all.extend(bounds);
  }
  std::ranges::sort(sizes);
  const bool is_mostly_small = sizes.size() > 10 && sizes[sizes.size() * 9 / 10].first < 10;
  return {all.sizes().maxCoeff(),
          is_mostly_small ? std::optional(model.nodes[sizes.back().second].name) : std::nullopt};
}

/// The bounding boxes of a mesh's unhidden parts, placed as if its unit were the metre.
struct UnscaledMesh {
  Vec3 origin;
  std::vector<Box> parts;
  double length = 0.0;

  double distance_to(std::span<const Vec3> people, double scale) const {
    double least = people.empty() ? 0.0 : std::numeric_limits<double>::infinity();
    for (const Box& part : parts)
      for (const Vec3& person : people)
        least = std::min(least,
                         Box(mix(origin, part.min(), scale), mix(origin, part.max(), scale)).exteriorDistance(person));
    return least;
  }
};

/// Candidate units, best first: those that put the mesh near the crew, then those that give it a workplace's size.
std::vector<LengthUnit> plausible_units(const UnscaledMesh& mesh, std::span<const Vec3> people) {
  std::vector<LengthUnit> units;
  for (const std::size_t i : {2U, 3U, 1U, 4U})
    if (length_assumed_metres.contains(mesh.length * length_units[i].metres)) units.push_back(length_units[i]);
  std::ranges::stable_sort(units, {}, [&](const LengthUnit& unit) {
    return std::pair(mesh.distance_to(people, unit.metres) > far_from_the_crew,
                     !workplace_length.contains(mesh.length * unit.metres));
  });
  return units;
}

std::string advice_on_unit(const UnscaledMesh& mesh, std::span<const LengthUnit> units) {
  std::string advice =
      units.empty() ? "no usual unit gives it a likely size" : fmt::format("its likely unit is {}", units[0].symbol);
  for (const LengthUnit& unit : units)
    advice += fmt::format(R"({}"units": "{}" makes it {:.3g} m)", &unit == units.data() ? " (" : "; ", unit.symbol,
                          mesh.length * unit.metres);
  return advice + (units.empty() ? "" : ")");
}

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
    if (typical_length.contains(length_in_file * length_units[i].metres)) return length_units[i];
  return length_units[length_in_file > 1 ? 2 : 0];
}

std::optional<std::string> mesh_size_warning(const MeshSpec& spec, const Model& model,
                                             std::span<const std::size_t> shown) {
  if (shown.empty() || (!spec.metres_per_unit && !model.metres_per_unit)) return std::nullopt;
  const double scale = conversion_for(spec, model).scale;
  const auto [length, largest] = measure_parts(model, shown, scale);
  // A cockpit in metres, misread as inches, is the size of a real knob. Its many parts give it away.
  const bool is_miniature = shown.size() > 24 && scale < 1 && length * scale < 0.15 && typical_length.contains(length);
  if (plausible_length.contains(length * scale) && !is_miniature) {
    if (!model.metres_per_unit || std::abs(scale / *model.metres_per_unit - 1) < 1e-4) return std::nullopt;
    return fmt::format(R"("units" makes this {:.3g} m long, but by the file's own unit it is {:.3g} m)", length * scale,
                       length * *model.metres_per_unit);
  }

  if (length * scale > plausible_length.high && largest)
    return fmt::format(
        R"(the mesh is {:.0f} m long, though most of it looks right in its unit; hide "{}" if it is not solid)",
        length * scale, *largest);
  const LengthUnit& unit = likely_unit(length);
  std::string others;
  for (const LengthUnit& other : length_units)
    if (other.symbol != unit.symbol && workplace_length.contains(length * other.metres))
      others += fmt::format(R"(; "{}" would make it {:.3g} m)", other.symbol, length * other.metres);
  return fmt::format(
      R"(the mesh is {:.4g} m long, which is absurd beside a person; its likely unit is {} ("units": "{}" makes it {:.3g} m{}))",
      length * scale, unit.symbol, unit.symbol, length * unit.metres, others);
}

std::vector<UnitAmbiguity> unit_ambiguities(const Study& study, const Layout& layout, std::span<const Vec3> people) {
  std::vector<UnitAmbiguity> ambiguities;
  for (std::size_t i = 0; i < study.objects.size(); ++i) {
    const PlacedObject& placed = layout.objects[i];
    const std::optional<MeshSpec>& spec = study.objects[i].mesh;
    if (!placed.model || placed.parts.empty() || spec->metres_per_unit || placed.model->metres_per_unit) continue;
    UnscaledMesh mesh{placed.world_from_object.translation};
    std::vector<std::size_t> shown;
    for (std::size_t node = 0; node < placed.part_of_node.size(); ++node) {
      if (placed.part_of_node[node] == no_part) continue;
      mesh.parts.push_back(layout.scene.part(placed.part_of_node[node]).bounds);
      shown.push_back(node);
    }
    const auto [length, largest] = measure_parts(*placed.model, shown, 1.0);
    mesh.length = length;
    const double distance = mesh.distance_to(people, 1.0);
    // The study itself may have put the object far off.
    const bool is_far_from_crew = distance > far_from_the_crew && mesh.distance_to(people, 0.0) < far_from_the_crew;
    if (length_assumed_metres.contains(mesh.length) && !is_far_from_crew) continue;
    const std::vector<LengthUnit> units = plausible_units(mesh, people);
    const std::string cause = fmt::format(
        "{} states no unit, and in metres it would be {:.4g} m long{}; {}", spec->file.text, mesh.length,
        is_far_from_crew ? fmt::format(" and {:.0f} m from the crew", distance) : "", advice_on_unit(mesh, units));
    std::string what = cause + R"(. State the mesh's "units", even if they are "m")";
    if (mesh.length > length_assumed_metres.high && largest)
      what += fmt::format(R"(. Most of it looks right in metres, so hide "{}" if that is not solid)", *largest);
    ambiguities.push_back(
        {placed.name, units.empty() ? length_units[0] : units[0], cause, error_at(study, spec->file.origin, what)});
  }
  return ambiguities;
}

}  // namespace crewfit
