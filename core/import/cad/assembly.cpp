#include "core/import/cad/assembly.h"

#include <fmt/format.h>

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <NCollection_DataMap.hxx>
#include <Poly_Triangulation.hxx>
#include <TDF_LabelMapHasher.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <set>

#include "core/base/text.h"

namespace crewfit {
namespace {

/// In millimetres: how far a triangle may lie from the true surface.
constexpr double coarsest_chord = 0.5;

using FaceColours = NCollection_DataMap<TopoDS_Shape, Colour, TopTools_ShapeMapHasher>;

/// Empty where the file gives none, or its writer made one up.
std::string name_on(const TDF_Label& label) {
  Handle(TDataStd_Name) attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return "";
  std::string name(trimmed(decode_text(TCollection_AsciiString(attribute->Get()).ToCString())));
  const std::set<std::string> kinds{"SOLID", "SHELL", "FACE", "COMPOUND", "ASSEMBLY", "NONE"};
  const bool is_made_up = name.starts_with("=>") || name.starts_with("Open CASCADE") || kinds.contains(name);
  return is_made_up ? "" : name;
}

Colour colour_of(const XCAFPrs_Style& style) {
  Vec3 rgb;
  style.GetColorSurf().Values(rgb.x(), rgb.y(), rgb.z(), Quantity_TOC_sRGB);
  const Vec3f shade = rgb.cast<float>();
  return {shade.x(), shade.y(), shade.z(), style.GetColorSurfRGBA().Alpha()};
}

/// A face's own colour wins over its solid's.
FaceColours colours_in(const TDF_Label& product) {
  XCAFPrs_IndexedDataMapOfShapeStyle styles;
  XCAFPrs::CollectStyleSettings(product, {}, styles);
  FaceColours colours;
  for (const TopAbs_ShapeEnum kind : {TopAbs_COMPOUND, TopAbs_COMPSOLID, TopAbs_SOLID, TopAbs_SHELL, TopAbs_FACE})
    for (int i = 1; i <= styles.Extent(); ++i) {
      if (styles.FindKey(i).ShapeType() != kind || !styles(i).IsSetColorSurf()) continue;
      for (TopExp_Explorer face(styles.FindKey(i), TopAbs_FACE); face.More(); face.Next())
        colours.Bind(face.Current(), colour_of(styles(i)));
    }
  return colours;
}

class AssemblyReader {
 public:
  AssemblyReader(const std::string& fallback_name, Model& model)
      : fallback_name_(fallback_name), model_(model), scale_(0.001 / *model.metres_per_unit) {}

  void read(const Handle(TDocStd_Document) & document) {
    std::vector<std::int32_t> holders{-1};
    for (XCAFPrs_DocumentExplorer tree(document, XCAFPrs_DocumentExplorerFlags_None); tree.More(); tree.Next()) {
      const XCAFPrs_DocumentNode& node = tree.Current();
      holders.resize(static_cast<std::size_t>(tree.CurrentDepth()) + 1);
      std::string name = name_on(node.RefLabel);
      if (name.empty()) name = name_on(node.Label);
      if (name.empty()) name = holders.back() < 0 ? fallback_name_ : node_at(holders.back()).name;
      if (node.IsAssembly)
        holders.push_back(add_node(name, holders.back()));
      else
        add_instance(node, name, holders.back());
    }
    if (!unmeshed_.empty())
      model_.warnings.push_back(fmt::format("some faces could not be meshed, and are holes, in: {}",
                                            fmt::to_string(fmt::join(unmeshed_, ", ")).substr(0, 300)));
  }

 private:
  Model::Node& node_at(std::int32_t index) { return model_.nodes[static_cast<std::size_t>(index)]; }

  std::int32_t add_node(const std::string& name, std::int32_t parent) {
    model_.nodes.push_back({name, name, parent});
    return static_cast<std::int32_t>(model_.nodes.size() - 1);
  }

  /// Instances share their product's shape, and so its triangulation.
  const FaceColours& prepared(const TDF_Label& product, const TopoDS_Shape& shape) {
    if (const FaceColours* const known = products_.Seek(product)) return *known;
    Bnd_Box bounds;
    BRepBndLib::Add(shape, bounds);
    const double chord = std::clamp(std::sqrt(bounds.SquareExtent()) / 1000, 0.01, coarsest_chord);
    const BRepMesh_IncrementalMesh mesher(shape, chord, false, 0.45, true);
    return *products_.Bound(product, colours_in(product));
  }

  void add_instance(const XCAFPrs_DocumentNode& node, const std::string& name, std::int32_t parent) {
    const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(node.RefLabel);
    if (shape.IsNull()) return;
    const FaceColours& colours = prepared(node.RefLabel, shape);
    const Colour plain = node.Style.IsSetColorSurf() ? colour_of(node.Style) : Colour{};
    const auto add_part = [&](const std::string& part_name, TopExp_Explorer&& faces) {
      Mesh mesh;
      for (; faces.More(); faces.Next()) {
        const Colour* const own = colours.Seek(faces.Current());
        append(mesh, face_mesh(TopoDS::Face(faces.Current()), node.Location, own ? *own : plain, part_name));
      }
      if (!mesh.triangles.empty()) node_at(add_node(part_name, parent)).mesh = std::move(mesh);
    };
    std::vector<TopoDS_Shape> solids;
    for (TopExp_Explorer solid(shape, TopAbs_SOLID); solid.More(); solid.Next()) solids.push_back(solid.Current());
    if (solids.size() > 1) parent = add_node(name, parent);
    for (const TopoDS_Shape& solid : solids) {
      TDF_Label label;
      const bool is_labelled =
          solids.size() > 1 &&
          XCAFDoc_DocumentTool::ShapeTool(node.RefLabel)->FindSubShape(node.RefLabel, solid, label);
      const std::string own_name = is_labelled ? name_on(label) : "";
      add_part(own_name.empty() ? name : own_name, TopExp_Explorer(solid, TopAbs_FACE));
    }
    add_part(name, TopExp_Explorer(shape, TopAbs_FACE, TopAbs_SOLID));
  }

  Mesh face_mesh(const TopoDS_Face& face, const TopLoc_Location& instance, Colour colour, const std::string& part) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation) triangulation = BRep_Tool::Triangulation(face, location);
    Mesh mesh;
    if (triangulation.IsNull() || triangulation->NbTriangles() == 0) {
      // Slivers of under a square millimetre are common, and let nothing through.
      GProp_GProps surface;
      BRepGProp::SurfaceProperties(face, surface);
      if (std::abs(surface.Mass()) > 1) unmeshed_.insert(part);
      return mesh;
    }
    const gp_Trsf placement = (instance * location).Transformation();
    for (int i = 1; i <= triangulation->NbNodes(); ++i) {
      const gp_Pnt point = triangulation->Node(i).Transformed(placement);
      mesh.positions.emplace_back((Vec3(point.X(), point.Y(), point.Z()) * scale_).cast<float>());
    }
    for (int i = 1; i <= triangulation->NbTriangles(); ++i) {
      const auto corner = [&](int which) { return static_cast<std::uint32_t>(triangulation->Triangle(i)(which) - 1); };
      mesh.triangles.push_back({corner(1), corner(2), corner(3)});
      if (face.Orientation() == TopAbs_REVERSED) std::swap(mesh.triangles.back()[1], mesh.triangles.back()[2]);
    }
    smooth_normals(mesh);
    mesh.colours.assign(mesh.positions.size(), colour);
    return mesh;
  }

  const std::string& fallback_name_;
  Model& model_;
  double scale_;
  NCollection_DataMap<TDF_Label, FaceColours, TDF_LabelMapHasher> products_;
  std::set<std::string> unmeshed_;
};

}  // namespace

void add_assembly(const Handle(TDocStd_Document) & document, const std::string& fallback_name, Model& model) {
  AssemblyReader(fallback_name, model).read(document);
}

}  // namespace crewfit
