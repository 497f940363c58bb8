// Reads glTF 2. assimp is not used, since it silently misreads quantised, instanced and compressed meshes.

#include <draco/compression/decode.h>

#include <numeric>

#include "core/base/text.h"
#include "core/import/mesh/gltf_data.h"
#include "core/import/mesh/mesh_readers.h"

namespace crewfit {
namespace {

using nlohmann::json;

/// Accepts only the required extensions that are supported, or that affect nothing but shading.
void refuse_unknown_requirements(const json& root) {
  const std::vector<std::string_view> known = words(
      "KHR_mesh_quantization EXT_mesh_gpu_instancing EXT_meshopt_compression KHR_draco_mesh_compression "
      "KHR_materials_* KHR_texture_* EXT_texture_* MSFT_texture_* KHR_lights_* EXT_lights_* KHR_technique*_webgl");
  for (const json& required : member_of(root, "extensionsRequired")) {
    const auto name = required.get<std::string_view>();
    if (std::ranges::none_of(known, [&](std::string_view pattern) { return matches_pattern(pattern, name); }))
      refuse(R"(it requires the glTF extension "{}", which Crewfit does not read; export it without)", name);
  }
}

template <std::size_t N>
std::array<double, N> numbers_or(const json& list, const std::array<double, N>& usual) {
  return list.is_null() ? usual : list.get<std::array<double, N>>();
}

Affine affine_from(const double* translation, const double* rotation, const double* scale) {
  return Eigen::Translation3d(Vec3(translation)) * Quat(rotation).normalized() * Eigen::Scaling(Vec3(scale));
}

Affine placement_of(const json& node) {
  if (node.contains("matrix")) return Affine(Eigen::Matrix4d(node.at("matrix").get<std::array<double, 16>>().data()));
  return affine_from(numbers_or<3>(member_of(node, "translation"), {0, 0, 0}).data(),
                     numbers_or<4>(member_of(node, "rotation"), {0, 0, 0, 1}).data(),
                     numbers_or<3>(member_of(node, "scale"), {1, 1, 1}).data());
}

/// glTF's colours are linear, and ours are sRGB (IEC 61966-2-1).
Colour from_linear(const Vec3& linear, float alpha) {
  const auto encoded = [](double value) {
    return static_cast<float>(value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055);
  };
  return {encoded(linear.x()), encoded(linear.y()), encoded(linear.z()), alpha};
}

/// A material's colour. Textures are not read, so transparency that comes from one is treated as opaque.
Colour colour_of_material(const json& material) {
  const json& glossy = extension_in(material, "KHR_materials_pbrSpecularGlossiness");
  const json& surface = glossy.is_null() ? member_of(material, "pbrMetallicRoughness") : glossy;
  const json& factor = member_of(surface, glossy.is_null() ? "baseColorFactor" : "diffuseFactor");
  const Eigen::Vector4f tint = Eigen::Vector4d(numbers_or<4>(factor, {0.6, 0.6, 0.6, 1}).data()).cast<float>();
  const json& mode = member_of(material, "alphaMode");
  constexpr float clearest = 0.1F;
  float opacity = 1.0F;
  if (mode == "BLEND") opacity = std::max(tint.w(), clearest);
  if (mode == "MASK" && tint.w() < material.value("alphaCutoff", 0.5F)) opacity = clearest;
  if (const json& glass = extension_in(material, "KHR_materials_transmission");
      glass.is_object() && !glass.contains("transmissionTexture"))
    opacity = std::min(opacity, 1 - 0.8F * glass.value("transmissionFactor", 0.0F));
  return from_linear(tint.head<3>().cast<double>(), opacity);
}

struct Primitive {
  std::vector<Vec3f> positions;
  std::vector<Vec3f> normals;
  std::vector<TriangleIndices> triangles;
};

Primitive draco_primitive(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) refuse("its Draco compression cannot be read ({})", decoded.status().error_msg());
  const draco::Mesh& mesh = *decoded.value();
  const auto vectors_of = [&](draco::GeometryAttribute::Type type) {
    const draco::PointAttribute* const attribute = mesh.GetNamedAttribute(type);
    std::vector<Vec3f> vectors(attribute == nullptr ? 0 : mesh.num_points());
    for (std::uint32_t i = 0; i < vectors.size(); ++i)
      attribute->ConvertValue(attribute->mapped_index(draco::PointIndex(i)), 3, vectors[i].data());
    return vectors;
  };
  Primitive primitive{vectors_of(draco::GeometryAttribute::POSITION), vectors_of(draco::GeometryAttribute::NORMAL)};
  for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i)
    primitive.triangles.push_back({mesh.face(i)[0].value(), mesh.face(i)[1].value(), mesh.face(i)[2].value()});
  return primitive;
}

class GltfReader {
 public:
  GltfReader(GltfData& data, const Path& file) : data_(data), builder_(file) {}

  Model read() {
    refuse_unknown_requirements(data_.root);
    const json& chosen = member_of(data_.root, "scene");
    const json first = 0;
    if (data_.root.contains("scenes"))
      for (const json& node : member_of(data_.element("scenes", chosen.is_null() ? first : chosen), "nodes"))
        add_node(data_.element("nodes", node), builder_.root);
    builder_.model.metres_per_unit = 1.0;
    builder_.model.up = Axis::plus_y;
    return std::move(builder_.model);
  }

 private:
  static std::string_view name_of(const json& element) {
    const json& name = member_of(element, "name");
    return name.is_string() ? name.get<std::string_view>() : "";
  }

  void add_node(const json& node, const NodeContext& parent) {
    const json& mesh = node.contains("mesh") ? data_.element("meshes", node.at("mesh")) : member_of(node, "mesh");
    std::string_view name = name_of(node).empty() ? name_of(mesh) : name_of(node);
    if (name.empty()) name = builder_.root.name;
    const NodeContext placed = parent.placed_by(placement_of(node));
    const json& instancing = extension_in(node, "EXT_mesh_gpu_instancing");
    const NodeContext context = builder_.add_node(placed, name);
    if (!mesh.is_null()) {
      const Mesh shape = mesh_of(mesh, node.contains("weights") ? node.at("weights") : member_of(mesh, "weights"));
      if (instancing.is_null()) builder_.add_mesh(context, shape);
      for (const Affine& instance : instances_in(member_of(instancing, "attributes")))
        builder_.add_mesh(builder_.add_node(context.placed_by(instance), ""), shape);
    }
    for (const json& child : member_of(node, "children")) add_node(data_.element("nodes", child), context);
  }

  std::vector<Affine> instances_in(const json& attributes) {
    if (attributes.is_null()) return {};
    if (attributes.empty()) refuse("a mesh is instanced, but no instance is given");
    const std::size_t width = data_.width_of(attributes.front());
    const std::size_t count = data_.numbers(attributes.front(), width).size() / std::max<std::size_t>(width, 1);
    const auto column = [&](const char* key, const std::vector<double>& usual) {
      std::vector<double> values;
      if (attributes.contains(key)) values = data_.numbers(attributes.at(key), usual.size());
      for (std::size_t i = 0; i < count && !attributes.contains(key); ++i)
        values.insert(values.end(), usual.begin(), usual.end());
      if (values.size() != count * usual.size()) refuse("the lists of a mesh's instances differ in length");
      return values;
    };
    const std::vector<double> translations = column("TRANSLATION", {0, 0, 0});
    const std::vector<double> rotations = column("ROTATION", {0, 0, 0, 1});
    const std::vector<double> scales = column("SCALE", {1, 1, 1});
    std::vector<Affine> instances(count);
    for (std::size_t i = 0; i < count; ++i)
      instances[i] = affine_from(&translations[3 * i], &rotations[4 * i], &scales[3 * i]);
    return instances;
  }

  Primitive plain_primitive(const json& given, int mode) {
    const json& attributes = given.at("attributes");
    if (!data_.element("accessors", attributes.at("POSITION")).contains("bufferView") &&
        !data_.element("accessors", attributes.at("POSITION")).contains("sparse"))
      refuse("a mesh's positions are missing, or are stored by an extension that Crewfit does not read");
    Primitive primitive{as_vectors(data_.numbers(attributes.at("POSITION"), 3))};
    if (attributes.contains("NORMAL")) primitive.normals = as_vectors(data_.numbers(attributes.at("NORMAL"), 3));
    std::vector<std::uint32_t> corners(given.contains("indices") ? 0 : primitive.positions.size());
    std::iota(corners.begin(), corners.end(), 0U);
    if (given.contains("indices"))
      for (const double index : data_.numbers(given.at("indices"), 1))
        corners.push_back(index >= 0 && index < UINT32_MAX ? static_cast<std::uint32_t>(index) : UINT32_MAX);
    std::array{add_triples, add_strip, add_fan}.at(static_cast<std::size_t>(mode - 4))(corners, primitive.triangles);
    return primitive;
  }

  void morph(const json& targets, const json& weights, std::vector<Vec3f>& positions) {
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
      if (weights.at(i) == 0 || !targets.at(i).contains("POSITION")) continue;
      const std::vector<Vec3f> moves = as_vectors(data_.numbers(targets.at(i).at("POSITION"), 3));
      for (std::size_t k = 0; k < std::min(moves.size(), positions.size()); ++k)
        positions[k] += weights.at(i).get<float>() * moves[k];
    }
  }

  Mesh mesh_of(const json& mesh, const json& weights) {
    Mesh whole;
    for (const json& given : mesh.at("primitives")) {
      // The first four modes are points and lines, which are no obstacle.
      const int mode = given.value("mode", 4);
      if (mode < 0 || mode > 6) refuse("a mesh has the unknown mode {}", mode);
      if (mode < 4) continue;
      const json& draco = extension_in(given, "KHR_draco_mesh_compression");
      Primitive primitive =
          draco.is_null() ? plain_primitive(given, mode) : draco_primitive(data_.view(draco.at("bufferView")));
      morph(member_of(given, "targets"), weights, primitive.positions);
      const json& material =
          given.contains("material") ? data_.element("materials", given.at("material")) : member_of(given, "material");
      const Colour colour = colour_of_material(material);
      const json& tints = member_of(given.at("attributes"), "COLOR_0");
      const std::size_t width = tints.is_null() || !draco.is_null() ? 0 : data_.width_of(tints);
      const std::vector<double> values = width < 3 ? std::vector<double>{} : data_.numbers(tints, width);
      const bool blends = width == 4 && member_of(material, "alphaMode") == "BLEND";
      append(whole, mesh_from(primitive.positions, primitive.normals, primitive.triangles, [&](std::uint32_t i) {
               if (width < 3 || (i + 1) * width > values.size()) return colour;
               const float opacity = blends ? std::max(static_cast<float>(values[i * width + 3]), 0.1F) : 1.0F;
               return from_linear(Vec3(&values[i * width]), colour.alpha * opacity);
             }));
    }
    return whole;
  }

  GltfData& data_;
  ModelBuilder builder_;
};

}  // namespace

std::optional<Model> read_gltf(const SourceFile& source) {
  try {
    GltfData data(source);
    if (!member_of(data.root, "nodes").is_array() && !member_of(data.root, "buffers").is_array()) return std::nullopt;
    return GltfReader(data, source.path).read();
  } catch (const json::exception& failure) {
    const std::string_view cause = failure.what();
    refuse("cannot be read as glTF; it may be damaged or cut off ({})", cause.substr(cause.find("] ") + 2, 200));
  }
}

}  // namespace crewfit
