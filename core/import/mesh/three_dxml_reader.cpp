// Dassault's 3DXML, where its shapes are saved as XML. Lengths are millimetres.

#include <map>
#include <ranges>

#include "core/base/text.h"
#include "core/import/mesh/archive.h"
#include "core/import/mesh/mesh_readers.h"
#include "core/import/xml.h"

namespace crewfit {
namespace {

/// The element's colour, or else that of its nearest ancestor with one.
Colour surface_colour(pugi::xml_node element) {
  for (; !element.empty(); element = element.parent())
    if (const pugi::xml_node colour = element.child("SurfaceAttributes").child("Color"))
      return {colour.attribute("red").as_float(), colour.attribute("green").as_float(),
              colour.attribute("blue").as_float(), colour.attribute("alpha").as_float(1)};
  return {};
}

/// Coarser levels of detail lie elsewhere, under PolygonalLOD.
void add_faces(const pugi::xml_node& rep, Mesh& mesh) {
  const std::vector<Vec3f> positions = as_vectors(numbers_in(rep.child("VertexBuffer").child_value("Positions")));
  const std::vector<Vec3f> normals = as_vectors(numbers_in(rep.child("VertexBuffer").child_value("Normals")));
  for (const pugi::xml_node& faces : rep.children("Faces"))
    for (const pugi::xml_node& face : faces.children("Face")) {
      std::vector<TriangleIndices> triangles;
      add_triples(indices_in(attribute_named(face, "triangles")), triangles);
      for (const std::string_view strip : split(attribute_named(face, "strips"), ','))
        add_strip(indices_in(strip), triangles);
      for (const std::string_view fan : split(attribute_named(face, "fans"), ',')) add_fan(indices_in(fan), triangles);
      const Colour colour = surface_colour(face);
      append(mesh, mesh_from(positions, normals, triangles, [&](std::uint32_t) { return colour; }));
    }
}

/// The mesh in a representation file, or the reason why it cannot be read.
Result<Mesh> representation_in(std::string_view bytes, std::string_view name) {
  if (!trimmed(decode_text(bytes.substr(0, 64))).starts_with('<'))
    return Error{.what = "a shape in Dassault's own binary form (save 3DXML with \"XML tessellation\", or save STEP)"};
  const pugi::xml_document document = parse_xml(bytes, name);
  Mesh mesh;
  std::vector<pugi::xml_node> waiting = children_named(document.document_element(), "Root");
  if (waiting.empty()) return Error{.what = "a shape that is not made of triangles"};
  while (!waiting.empty()) {
    const pugi::xml_node rep = waiting.back();
    waiting.pop_back();
    const std::string_view type = local_name(attribute_named(rep, "type"));
    if (type != "BagRepType" && type != "PolygonalRepType" && !type.empty())
      return Error{.what = fmt::format("a shape of the kind {}", type)};
    add_faces(rep, mesh);
    std::ranges::copy(children_named(rep, "Rep"), std::back_inserter(waiting));
  }
  return mesh;
}

/// One file's references, and the instances that each holds.
struct ProductStructure {
  pugi::xml_document document;
  pugi::xml_node element;
  std::map<std::string_view, pugi::xml_node> by_id;
  std::multimap<std::string_view, pugi::xml_node> instances;
};

class ThreeDxmlReader {
 public:
  explicit ThreeDxmlReader(const SourceFile& source) : archive_(source.bytes), builder_(source.path) {}

  Model read() {
    const pugi::xml_document manifest = parse_xml(archive_.read("Manifest.xml"), "Manifest.xml");
    const ProductStructure& main = structure_in(trimmed(manifest.document_element().child_value("Root")));
    add_reference(attribute_named(main.element, "root"), main, builder_.root);
    builder_.model.metres_per_unit = 0.001;
    builder_.model.up = Axis::plus_z;
    return std::move(builder_.model);
  }

 private:
  /// Extracts the file from "urn:3DXML:file#id".
  static std::string_view file_in(std::string_view link) {
    link = link.substr(0, link.find('#'));
    return link.substr(link.rfind(':') + 1);
  }

  const ProductStructure& structure_in(std::string_view file) {
    const auto [entry, is_new] = structures_.try_emplace(std::string(file));
    ProductStructure& structure = entry->second;
    if (!is_new) return structure;
    structure.document = parse_xml(archive_.read(file), file);
    structure.element = structure.document.document_element().child("ProductStructure");
    for (const pugi::xml_node& element : structure.element) {
      structure.by_id[attribute_named(element, "id")] = element;
      if (const pugi::xml_node holder = element.child("IsAggregatedBy"))
        structure.instances.emplace(trimmed(holder.child_value()), element);
    }
    return structure;
  }

  static pugi::xml_node element_of(std::string_view id, const ProductStructure& structure) {
    const auto found = structure.by_id.find(id);
    if (found == structure.by_id.end()) refuse(R"(it places product "{}", which it does not hold)", id);
    return found->second;
  }

  void add_reference(std::string_view id, const ProductStructure& structure, const NodeContext& parent) {
    const pugi::xml_node reference = element_of(id, structure);
    const std::string_view name = attribute_named(reference, "name");
    const NodeContext context = builder_.add_node(parent, name.empty() ? reference.child_value("V_Name") : name);
    const auto [first, last] = structure.instances.equal_range(id);
    for (const auto& [holder, instance] : std::ranges::subrange(first, last)) {
      const std::string_view link = trimmed(instance.child_value("IsInstanceOf"));
      const std::size_t mark = link.find('#');
      const ProductStructure& home = mark == std::string_view::npos ? structure : structure_in(file_in(link));
      const NodeContext placed =
          context.placed_by(affine_from_columns(numbers_in(instance.child_value("RelativeMatrix"))));
      if (std::string_view(instance.name()) == "InstanceRep")
        add_shape(std::string(file_in(attribute_named(element_of(link.substr(mark + 1), home), "associatedFile"))),
                  placed);
      else
        add_reference(link.substr(mark + 1), home, placed);
    }
  }

  void add_shape(const std::string& file, const NodeContext& context) {
    if (!shapes_.contains(file))
      shapes_.emplace(file, archive_.has(file)
                                ? representation_in(archive_.read(file), file)
                                : Error{.what = fmt::format(R"(a shape, "{}", that the archive lacks)", file)});
    if (const Result<Mesh>& shape = shapes_.at(file))
      builder_.add_mesh(context, *shape);
    else
      builder_.add_unread(context, shape.error().what);
  }

  Archive archive_;
  ModelBuilder builder_;
  std::map<std::string, ProductStructure> structures_;
  std::map<std::string, Result<Mesh>> shapes_;
};

}  // namespace

Model read_3dxml(const SourceFile& source) { return ThreeDxmlReader(source).read(); }

}  // namespace crewfit
