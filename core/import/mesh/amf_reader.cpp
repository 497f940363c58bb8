// AMF, plain or zipped.

#include <map>
#include <set>

#include "core/base/units.h"
#include "core/import/mesh/archive.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/xml.h"

namespace crewfit {
namespace {

std::string_view amf_name(const pugi::xml_node& element) {
  for (const char* const type : {"name", "Name"})
    if (const pugi::xml_node found = element.find_child_by_attribute("metadata", "type", type))
      return found.child_value();
  return "";
}

double amf_value(const pugi::xml_node& element, const char* name) {
  return element.child(name).empty() ? 0.0 : number_in(element.child_value(name));
}

Affine amf_placement(const pugi::xml_node& instance) {
  const auto angle = [&](const char* name) { return radians(amf_value(instance, name)); };
  return Eigen::Translation3d(amf_value(instance, "deltax"), amf_value(instance, "deltay"),
                              amf_value(instance, "deltaz")) *
         Affine(about_z(angle("rz")) * about_y(angle("ry")) * about_x(angle("rx")));
}

class AmfReader {
 public:
  AmfReader(const pugi::xml_node& amf, const Path& file) : amf_(amf), builder_(file) {}

  Model read() {
    std::vector<pugi::xml_node> things;
    std::set<std::string_view> placed;
    for (const pugi::xml_node& thing : amf_) {
      if (const std::string_view kind = thing.name(); kind != "object" && kind != "constellation") continue;
      things.push_back(thing);
      by_id_.emplace(attribute_named(thing, "id"), thing);
      for (const pugi::xml_node& instance : thing.children("instance"))
        placed.insert(attribute_named(instance, "objectid"));
    }
    for (const pugi::xml_node& thing : things)
      if (!placed.contains(attribute_named(thing, "id"))) add(thing, builder_.root);
    builder_.model.metres_per_unit = metres_per_printing_unit(attribute_named(amf_, "unit"));
    builder_.model.up = Axis::plus_z;
    return std::move(builder_.model);
  }

 private:
  void add(const pugi::xml_node& thing, const NodeContext& parent) {
    const NodeContext context = builder_.add_node(parent, amf_name(thing));
    for (const pugi::xml_node& mesh : thing.children("mesh")) add_volumes(mesh, context);
    for (const pugi::xml_node& instance : thing.children("instance")) {
      const auto found = by_id_.find(attribute_named(instance, "objectid"));
      if (found == by_id_.end())
        refuse(R"(it places object "{}", which it does not hold)", attribute_named(instance, "objectid"));
      add(found->second, context.placed_by(amf_placement(instance)));
    }
  }

  void add_volumes(const pugi::xml_node& mesh, const NodeContext& context) {
    std::vector<Vec3f> positions;
    for (const pugi::xml_node& vertex : mesh.child("vertices").children("vertex")) {
      const auto along = [&](const char* axis) { return number_in(vertex.child("coordinates").child_value(axis)); };
      positions.emplace_back(Vec3(along("x"), along("y"), along("z")).cast<float>());
    }
    for (const pugi::xml_node& volume : mesh.children("volume")) {
      std::vector<TriangleIndices> triangles;
      for (const pugi::xml_node& triangle : volume.children("triangle")) {
        const auto corner = [&](const char* name) { return index_in(triangle.child_value(name)); };
        triangles.push_back({corner("v1"), corner("v2"), corner("v3")});
      }
      const Colour colour = colour_of(volume);
      const bool is_alone = !volume.next_sibling("volume") && !volume.previous_sibling("volume");
      const bool is_named = !amf_name(volume).empty() && (!is_alone || amf_name(mesh.parent()).empty());
      builder_.add_mesh(is_named ? builder_.add_node(context, amf_name(volume)) : context,
                        mesh_from(positions, {}, triangles, [&](std::uint32_t) { return colour; }));
    }
    const auto bends_faces = [](const pugi::xml_node& node) {
      return std::string_view(node.name()) == "edge" || std::string_view(node.name()) == "normal";
    };
    if (!mesh.find_node(bends_faces).empty()) builder_.add_unread(context, "curved triangles, which are taken as flat");
  }

  /// Alpha is left out, since writers disagree on whether it is opacity or transparency.
  Colour colour_of(const pugi::xml_node& volume) const {
    const pugi::xml_node material =
        amf_.find_child_by_attribute("material", "id", volume.attribute("materialid").value());
    for (const pugi::xml_node& owner : {volume, volume.parent().parent(), material})
      if (const pugi::xml_node colour = owner.child("color"))
        return {colour.child("r").text().as_float(), colour.child("g").text().as_float(),
                colour.child("b").text().as_float()};
    return {};
  }

  pugi::xml_node amf_;
  ModelBuilder builder_;
  std::map<std::string_view, pugi::xml_node> by_id_;
};

}  // namespace

Model read_amf(const SourceFile& source) {
  const std::optional<Archive> archive = is_zipped(source.bytes) ? std::optional<Archive>(source.bytes) : std::nullopt;
  const pugi::xml_document document = parse_xml(archive ? archive->read(archive->only_file(".amf")) : source.bytes);
  return AmfReader(document.child("amf"), source.path).read();
}

}  // namespace crewfit
