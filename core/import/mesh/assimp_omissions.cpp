#include "core/import/mesh/assimp_omissions.h"

#include <assimp/scene.h>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/import/mesh/plain_text.h"
#include "core/import/xml.h"

namespace crewfit {
namespace {

void find_in_obj(std::string_view text, Omissions& found) {
  for (std::string_view name; !text.empty();) {
    const std::string_view line = take_line(text);
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
    if (keyword == "o" || keyword == "g") name = trimmed(line.substr(1));
    if (keyword == "surf" || keyword == "bsp" || keyword == "bzp" || keyword == "cdp")
      found.emplace(name, "a free-form surface");
    if (keyword == "call") found.emplace(name, "shapes in another OBJ file");
  }
}

/// Describes what assimp would lose or misplace in an entity with this group code and value. Empty if nothing.
std::string dxf_loss(std::string_view entity, std::string_view code, std::string_view value) {
  const double number = parse_number(value).value_or(0);
  if (code == "8" && (is_one_of(entity, "3DSOLID BODY REGION MESH SOLID") || entity.ends_with("SURFACE")))
    return fmt::format("a {} entity", entity);
  if (code == "39" && number != 0) return "a line with a thickness";
  if (code == "70" && entity == "POLYLINE" && is_one_of(value, "16 17 20 48 49")) return "a polygon mesh";
  const bool is_altered = (code == "50" && number != 0) || (is_one_of(code, "41 42 43 230") && number != 1) ||
                          (is_one_of(code, "70 71") && number > 1);
  return entity == "INSERT" && is_altered ? "a block that is turned, scaled or repeated (explode it)" : "";
}

/// DXF is pairs of lines: a group code and a value. Code 0 starts an entity, and 8 gives its layer.
void find_in_dxf(std::string_view text, Omissions& found) {
  std::string_view layer;
  for (std::string_view entity; !text.empty();) {
    const std::string_view code = take_line(text);
    const std::string_view value = take_line(text);
    if (code == "0") entity = value;
    if (code == "8") layer = value;
    if (const std::string loss = dxf_loss(entity, code, value); !loss.empty()) found.emplace(layer, loss);
  }
}

/// An FBX geometry record gives its name and then its type, in both the text and binary forms.
void find_in_fbx(std::string_view bytes, Omissions& found) {
  for (const std::string_view kind : words("NurbsSurface TrimNurbsSurface Nurb Patch")) {
    const std::string binary =
        fmt::format("\1GeometryS{}{}{}", static_cast<char>(kind.size()), std::string(3, '\0'), kind);
    if (bytes.find(binary) != std::string_view::npos ||
        bytes.find(fmt::format(R"(", "{}" {{)", kind)) != std::string_view::npos)
      found.emplace("", "a free-form surface");
  }
}

void find_in_collada(std::string_view bytes, Omissions& found) {
  if (bytes.find("<brep") == std::string_view::npos && bytes.find("<convex_mesh") == std::string_view::npos) return;
  const pugi::xml_document document = parse_xml(bytes);
  for (const pugi::xml_node& library : document.document_element().children("library_geometries"))
    for (const pugi::xml_node& geometry : library)
      if (!geometry.child("brep").empty() || !geometry.child("convex_mesh").empty())
        found.emplace(attribute_named(geometry, geometry.attribute("name").empty() ? "id" : "name"),
                      "a solid that is not a mesh");
}

/// Counts the shapes under a node, expanding each USE reference.
double x3d_shapes_in(const pugi::xml_node& node, std::map<std::string_view, double>& defined) {
  if (!attribute_named(node, "USE").empty()) return defined[attribute_named(node, "USE")];
  const std::string_view kind = node.name();
  double count = kind == "ProtoInstance" || (kind == "Shape" && node.child("Text").empty()) ? 1 : 0;
  for (const pugi::xml_node& child : node) count += x3d_shapes_in(child, defined);
  if (kind == "Switch" || kind == "LOD") count = std::min(count, 1.0);
  return defined[attribute_named(node, "DEF")] = kind == "ProtoDeclare" ? 0 : count;
}

double meshes_under(const aiNode& node) {
  double count = node.mNumMeshes;
  for (const aiNode* const child : std::span(node.mChildren, node.mNumChildren)) count += meshes_under(*child);
  return count;
}

void find_in_x3d(std::string_view bytes, const aiNode& root, Omissions& found) {
  std::map<std::string_view, double> defined;
  const double lost = x3d_shapes_in(parse_xml(bytes).document_element(), defined) - meshes_under(root);
  if (lost > 0)
    found.emplace("", fmt::format("{:.0f} shapes that were passed over (VRML is read more fully than X3D)", lost));
}

/// The log messages by which assimp's readers report a skipped shape.
constexpr auto skip_messages = std::to_array<std::string_view>({"skipping unknown IfcGeometricRepresentationItem",
                                                                "skipping unknown IfcSweptAreaSolid",
                                                                "skipping unknown IfcProfileDef",
                                                                "skipping unknown IfcParameterizedProfileDef",
                                                                "skipping unknown IfcCurve",
                                                                "skipping unknown IfcBooleanResult",
                                                                "skipping unknown IfcObjectPlacement",
                                                                "cannot use unbounded curve as profile",
                                                                "as first clipping operand",
                                                                "as second clipping operand",
                                                                "error while reading ShellBasedSurfaceModel",
                                                                "Unable to find geometry for ID",
                                                                "Unable to resolve reference to instanced node",
                                                                "Failed to resolve block reference",
                                                                "ignoring nested block",
                                                                "not supported: INSERT",
                                                                "INSERT within a BLOCK",
                                                                "Invalid vertex reference",
                                                                "ertex index is out of range",
                                                                "index is out of bounds",
                                                                "Faces with zero indices",
                                                                "type is unsupported: `Surf",
                                                                "type is unsupported: `Meta"});

/// IFC items that are only annotation, and so may be skipped.
constexpr auto ifc_drawing =
    std::to_array<std::string_view>({"IfcPolyline", "Curve id", "CurveSet", "IfcCircle", "IfcEllipse", "IfcLine",
                                     "Point", "IfcText", "IfcAnnotation", "IfcBoundingBox"});

}  // namespace

Omissions omissions_of_assimp(std::string_view extension, std::string_view bytes, std::span<const std::string> log,
                              const aiNode& root) {
  Omissions found;
  if (extension == ".obj") find_in_obj(bytes, found);
  if (extension == ".dxf") find_in_dxf(bytes, found);
  if (extension == ".fbx") find_in_fbx(bytes, found);
  if (extension == ".dae") find_in_collada(bytes, found);
  if (extension == ".x3d") find_in_x3d(bytes, root, found);
  for (const std::string& line : log) {
    const auto has = [&](std::string_view phrase) { return line.find(phrase) != std::string::npos; };
    if (std::ranges::none_of(skip_messages, has) ||
        (has("RepresentationItem") && std::ranges::any_of(ifc_drawing, has)))
      continue;
    found.emplace("", fmt::format("shapes that were passed over ({})",
                                  decode_text(trimmed(line.substr(line.find(": ") + 1, 150)))));
  }
  return found;
}

}  // namespace crewfit
