#include "core/import/mesh/assimp_conventions.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/import/mesh/assimp_values.h"

namespace crewfit {
namespace {

std::string_view between(std::string_view text, std::string_view before, std::string_view stops) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  text.remove_prefix(std::min(text.find_first_not_of(" =\"'\r\n\t"), text.size()));
  return text.substr(0, text.find_first_of(stops));
}

void read_fbx_conventions(const aiMetadata& metadata, Model& model) {
  float centimetres = 1.0F;
  double precise_centimetres = 0.0;
  metadata.Get("UnitScaleFactor", centimetres);
  if (!metadata.Get("UnitScaleFactor", precise_centimetres))
    precise_centimetres = parse_number(fmt::format("{}", centimetres)).value_or(1.0);
  if (precise_centimetres > 0) model.metres_per_unit = precise_centimetres / 100;
  std::int32_t axis = 1;
  std::int32_t sign = 1;
  metadata.Get("UpAxis", axis);
  metadata.Get("UpAxisSign", sign);
  if (axis >= 0 && axis < 3) model.up = static_cast<Axis>(2 * axis + (sign < 0 ? 1 : 0));
}

std::optional<double> dxf_unit(std::string_view bytes) {
  constexpr std::array<double, 7> metres{0, 0.0254, 0.3048, 1609.344, 0.001, 0.01, 1};
  const std::vector<std::string_view> fields = words(between(bytes, "$INSUNITS", "$"));
  const double code = fields.size() > 1 ? parse_number(fields[1]).value_or(0) : 0;
  return code >= 1 && code < metres.size() ? std::optional(metres[static_cast<std::size_t>(code)]) : std::nullopt;
}

}  // namespace

bool read_conventions(std::string_view extension, std::string_view bytes, const aiScene& scene, Model& model) {
  if (extension == ".gltf" || extension == ".glb") {
    model.metres_per_unit = 1.0;
    model.up = Axis::plus_y;
  } else if (extension == ".fbx" && scene.mMetaData != nullptr) {
    read_fbx_conventions(*scene.mMetaData, model);
  } else if (extension == ".x3d") {
    const std::string_view unit = between(bytes, "<unit", ">");
    if (unit.find("length") != std::string_view::npos)
      model.metres_per_unit = parse_number(between(unit, "conversionFactor", "\"'"));
    model.up = Axis::plus_y;
  } else if (extension == ".dae") {
    const double metres = parse_number(between(between(bytes, "<unit", ">"), "meter=", "\"'")).value_or(1.0);
    model.metres_per_unit = metres > 0 ? metres : 1.0;
    const std::string_view up = between(bytes, "<up_axis>", "_");
    model.up = enum_named<Axis>(axis_names, "+" + lower_case(up)).value_or(Axis::plus_y);
    return true;
  } else if (extension == ".ac") {
    model.up = Axis::plus_y;
  } else if (extension == ".3ds" || extension == ".dxf" || extension == ".ase") {
    if (extension == ".dxf") model.metres_per_unit = dxf_unit(bytes);
    model.up = Axis::plus_z;
    return true;
  }
  return false;
}

Affine undo_ifc_conversion(const aiScene& scene, Model& model) {
  const Affine root = affine_of(scene.mRootNode->mTransformation);
  const double scale = parse_number(fmt::format("{:.5g}", std::cbrt(root.linear().determinant()))).value_or(1.0);
  model.metres_per_unit = scale;
  model.up = Axis::plus_z;
  return Eigen::Scaling(1 / scale) * Affine(about_x(pi / 2));
}

}  // namespace crewfit
