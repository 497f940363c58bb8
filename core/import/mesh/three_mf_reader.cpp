// 3MF: the core specification, with the production extension's model files and the materials extension's colours.

#include <map>

#include "core/base/text.h"
#include "core/import/mesh/archive.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/xml.h"
#include "core/io/colour_text.h"

namespace crewfit {
namespace {

/// One of the archive's model files.
struct ModelPart {
  pugi::xml_document document;
  double metres_per_unit = 0.0;
  std::map<std::string_view, pugi::xml_node> objects;
  std::map<std::string_view, std::vector<Colour>> palettes;
};

void refuse_unknown_extensions(const pugi::xml_node& model) {
  for (const std::string_view prefix : words(attribute_named(model, "requiredextensions"))) {
    const std::string_view name = model.attribute(fmt::format("xmlns:{}", prefix).c_str()).value();
    if (!matches_pattern("*/production/2015*", name) && !matches_pattern("*/material/*", name))
      refuse(R"(it requires the 3MF extension "{}", which Crewfit does not read)", name.empty() ? prefix : name);
  }
}

Mesh mesh_of(const pugi::xml_node& object, const ModelPart& part) {
  const pugi::xml_node shape = child_named(object, "mesh");
  std::vector<Vec3f> positions;
  for (const pugi::xml_node& vertex : children_named(child_named(shape, "vertices"), "vertex")) {
    const auto along = [&](std::string_view axis) { return number_in(attribute_named(vertex, axis)); };
    positions.emplace_back(Vec3(along("x"), along("y"), along("z")).cast<float>());
  }
  std::map<std::pair<std::string_view, std::string_view>, std::vector<TriangleIndices>> by_colour;
  for (const pugi::xml_node& triangle : children_named(child_named(shape, "triangles"), "triangle")) {
    const auto own_or_usual = [&](std::string_view own, std::string_view usual) {
      return attribute_named(triangle, own).empty() ? attribute_named(object, usual) : attribute_named(triangle, own);
    };
    const auto corner = [&](std::string_view name) { return index_in(attribute_named(triangle, name)); };
    by_colour[{own_or_usual("pid", "pid"), own_or_usual("p1", "pindex")}].push_back(
        {corner("v1"), corner("v2"), corner("v3")});
  }
  Mesh mesh;
  for (const auto& [key, triangles] : by_colour) {
    const auto palette = part.palettes.find(key.first);
    const std::size_t index = key.second.empty() ? 0 : index_in(key.second);
    const bool is_known = palette != part.palettes.end() && index < palette->second.size();
    const Colour colour = is_known ? palette->second[index] : Colour{};
    append(mesh, mesh_from(positions, {}, triangles, [&](std::uint32_t) { return colour; }));
  }
  return mesh;
}

class ThreeMfReader {
 public:
  explicit ThreeMfReader(const SourceFile& source) : archive_(source.bytes), builder_(source.path) {}

  Model read() {
    const pugi::xml_document relationships = parse_xml(archive_.read("_rels/.rels"), "_rels/.rels");
    const pugi::xml_node start = relationships.document_element().find_child(
        [](const pugi::xml_node& link) { return attribute_named(link, "Type").ends_with("/3dmodel"); });
    if (!start) refuse("the archive names no 3D model");
    const ModelPart& main = part_named(attribute_named(start, "Target"));
    for (const pugi::xml_node& item : children_named(child_named(main.document.document_element(), "build"), "item"))
      add_instance(item, main, builder_.root);
    builder_.model.metres_per_unit = main.metres_per_unit;
    builder_.model.up = Axis::plus_z;
    return std::move(builder_.model);
  }

 private:
  const ModelPart& part_named(std::string_view name) {
    const auto [entry, is_new] = parts_.try_emplace(std::string(name));
    ModelPart& part = entry->second;
    if (!is_new) return part;
    part.document = parse_xml(archive_.read(name), name);
    const pugi::xml_node model = part.document.document_element();
    refuse_unknown_extensions(model);
    part.metres_per_unit = metres_per_printing_unit(attribute_named(model, "unit"));
    for (const pugi::xml_node& resource : child_named(model, "resources")) {
      const std::string_view id = attribute_named(resource, "id");
      if (local_name(resource.name()) == "object") part.objects[id] = resource;
      for (const auto& [entries, key] : {std::pair{"base", "displaycolor"}, {"color", "color"}})
        for (const pugi::xml_node& colour : children_named(resource, entries))
          part.palettes[id].push_back(parse_colour(trimmed(attribute_named(colour, key))).value_or(Colour{}));
    }
    return part;
  }

  /// Adds a build item or a component of an object.
  void add_instance(const pugi::xml_node& instance, const ModelPart& home, const NodeContext& parent) {
    const std::string_view path = attribute_named(instance, "path");
    const ModelPart& part = path.empty() ? home : part_named(path);
    const auto found = part.objects.find(attribute_named(instance, "objectid"));
    if (found == part.objects.end())
      refuse(R"(it places object "{}", which it does not hold)", attribute_named(instance, "objectid"));
    const pugi::xml_node& object = found->second;
    const Affine placement = affine_from_columns(numbers_in(attribute_named(instance, "transform"))) *
                             Eigen::Scaling(part.metres_per_unit / home.metres_per_unit);
    const NodeContext context = builder_.add_node(parent.placed_by(placement), attribute_named(object, "name"));
    if (!meshes_.contains(object)) meshes_[object] = mesh_of(object, part);
    builder_.add_mesh(context, meshes_[object]);
    for (const pugi::xml_node& component : children_named(child_named(object, "components"), "component"))
      add_instance(component, part, context);
    if (!child_named(child_named(object, "mesh"), "beamlattice").empty())
      builder_.add_unread(context, "a beam lattice");
    if (meshes_[object].triangles.empty() && !child_named(object, "components"))
      builder_.add_unread(context, "a shape that is not made of triangles");
  }

  Archive archive_;
  ModelBuilder builder_;
  std::map<std::string, ModelPart> parts_;
  std::map<pugi::xml_node, Mesh> meshes_;
};

}  // namespace

Model read_3mf(const SourceFile& source) { return ThreeMfReader(source).read(); }

}  // namespace crewfit
