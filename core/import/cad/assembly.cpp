#include "core/import/cad/assembly.h"

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <NCollection_DataMap.hxx>
#include <Poly_Triangulation.hxx>
#include <TDF_Tool.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <TopoDS_Vertex.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <map>
#include <set>

#include "core/base/text.h"

namespace crewfit {
namespace {

/// The largest chordal deviation, in millimetres: how far a triangle may lie from the true surface.
constexpr double coarsest_chord = 0.5;

using FaceColours = NCollection_DataMap<TopoDS_Shape, Colour, TopTools_ShapeMapHasher>;

/// The label's name. Empty if there is none, or if the exporter generated it.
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

/// The colours of a product's faces and marker points. A face's own colour overrides its solid's.
FaceColours colours_in(const TDF_Label& product) {
  NCollection_IndexedDataMap<TopoDS_Shape, XCAFPrs_Style, TopTools_ShapeMapHasher> styles;
  XCAFPrs::CollectStyleSettings(product, {}, styles);
  FaceColours colours;
  for (const TopAbs_ShapeEnum kind : {TopAbs_COMPOUND, TopAbs_COMPSOLID, TopAbs_SOLID, TopAbs_SHELL, TopAbs_FACE})
    for (int i = 1; i <= styles.Extent(); ++i) {
      if (styles.FindKey(i).ShapeType() != kind || !styles(i).IsSetColorSurf()) continue;
      for (const TopAbs_ShapeEnum piece : {TopAbs_FACE, TopAbs_VERTEX})
        for (TopExp_Explorer each(styles.FindKey(i), piece, piece == TopAbs_FACE ? TopAbs_SHAPE : TopAbs_EDGE);
             each.More(); each.Next())
          colours.Bind(each.Current(), colour_of(styles(i)));
    }
  return colours;
}

std::vector<TopoDS_Shape> shapes_in(const TopoDS_Shape& shape, TopAbs_ShapeEnum kind,
                                    TopAbs_ShapeEnum outside = TopAbs_SHAPE) {
  std::vector<TopoDS_Shape> found;
  for (TopExp_Explorer each(shape, kind, outside); each.More(); each.Next()) found.push_back(each.Current());
  return found;
}

Affine affine_of(const TopLoc_Location& location) {
  Affine affine = Affine::Identity();
  for (int row = 0; row < 3; ++row)
    for (int column = 0; column < 4; ++column)
      affine(row, column) = location.Transformation().Value(row + 1, column + 1);
  return affine;
}

class AssemblyReader {
 public:
  AssemblyReader(std::span<const MarkedItem> marked, ModelBuilder& builder) : builder_(builder) {
    for (const MarkedItem& item : marked)
      for (const TopoDS_Shape& point : shapes_in(item.marker, TopAbs_VERTEX)) marked_[point.TShape().get()] = &item;
  }

  void read(const Handle(TDocStd_Document) & document) {
    std::vector<NodeContext> holders{
        builder_.root.placed_by(Affine(Eigen::Scaling(0.001 / *builder_.model.metres_per_unit)))};
    for (XCAFPrs_DocumentExplorer tree(document, XCAFPrs_DocumentExplorerFlags_None); tree.More(); tree.Next()) {
      const XCAFPrs_DocumentNode& node = tree.Current();
      holders.resize(static_cast<std::size_t>(tree.CurrentDepth()) + 1);
      std::string name = name_on(node.RefLabel);
      if (name.empty()) name = name_on(node.Label);
      if (name.empty()) name = holders.back().name;
      if (node.IsAssembly)
        holders.push_back(builder_.add_node(holders.back(), name));
      else
        add_instance(node, name, holders.back().placed_by(affine_of(node.Location)));
    }
    for (const auto& [point, marked] : marked_)
      if (!placed_.contains(marked->item) && !marked->item->mesh.triangles.empty())
        builder_.add_unread(builder_.root, "triangles that belong to no product");
  }

 private:
  /// Tessellates a product once for all its instances, and returns its colours.
  const FaceColours& prepared(const TDF_Label& product, const TopoDS_Shape& shape) {
    TCollection_AsciiString key;
    TDF_Tool::Entry(product, key);
    const auto [entry, is_new] = products_.try_emplace(key.ToCString());
    if (!is_new) return entry->second;
    Bnd_Box bounds;
    BRepBndLib::Add(shape, bounds);
    const double chord = std::clamp(std::sqrt(bounds.SquareExtent()) / 1000, 0.01, coarsest_chord);
    const BRepMesh_IncrementalMesh mesher(shape, chord, false, 0.45, true);
    return entry->second = colours_in(product);
  }

  void add_instance(const XCAFPrs_DocumentNode& node, const std::string& name, NodeContext parent) {
    const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(node.RefLabel);
    if (shape.IsNull()) return;
    const FaceColours& colours = prepared(node.RefLabel, shape);
    const Colour plain = node.Style.IsSetColorSurf() ? colour_of(node.Style) : Colour{};
    const auto colour_on = [&](const TopoDS_Shape& piece) {
      const Colour* const own = colours.Seek(piece);
      return own ? *own : plain;
    };
    const auto add_part = [&](const std::string& part_name, const std::vector<TopoDS_Shape>& faces) {
      if (faces.empty()) return;
      const NodeContext part = builder_.add_node(parent, part_name);
      bool is_whole = true;
      for (const TopoDS_Shape& face : faces)
        builder_.add_mesh(part, face_mesh(TopoDS::Face(face), colour_on(face), is_whole));
      if (!is_whole) builder_.add_unread(part, "faces that cannot be meshed");
    };
    const std::vector<TopoDS_Shape> solids = shapes_in(shape, TopAbs_SOLID);
    std::vector<TopoDS_Shape> markers = shapes_in(shape, TopAbs_VERTEX, TopAbs_EDGE);
    std::erase_if(markers, [&](const TopoDS_Shape& point) { return !marked_.contains(point.TShape().get()); });
    const bool has_several = solids.size() + markers.size() > 1;
    if (has_several) parent = builder_.add_node(parent, name);
    for (const TopoDS_Shape& solid : solids) {
      TDF_Label label;
      const bool is_labelled =
          has_several && XCAFDoc_DocumentTool::ShapeTool(node.RefLabel)->FindSubShape(node.RefLabel, solid, label);
      const std::string own_name = is_labelled ? name_on(label) : "";
      add_part(own_name.empty() ? name : own_name, shapes_in(solid, TopAbs_FACE));
    }
    for (const TopoDS_Shape& point : markers) {
      const MarkedItem& marked = *marked_.at(point.TShape().get());
      const double millimetres = BRep_Tool::Pnt(TopoDS::Vertex(point.Located({}))).X();
      const NodeContext part =
          builder_.add_node(parent.placed_by(affine_of(point.Location()) * Eigen::Scaling(millimetres)),
                            has_several && !marked.name.empty() ? marked.name : name);
      Mesh mesh = marked.item->mesh;
      std::ranges::fill(mesh.colours, colour_on(point));
      builder_.add_mesh(part, std::move(mesh));
      if (!marked.item->unread.empty()) builder_.add_unread(part, marked.item->unread);
      placed_.insert(marked.item);
    }
    add_part(name, shapes_in(shape, TopAbs_FACE, TopAbs_SOLID));
  }

  static Mesh face_mesh(const TopoDS_Face& face, Colour colour, bool& is_whole) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation) triangulation = BRep_Tool::Triangulation(face, location);
    Mesh mesh;
    if (triangulation.IsNull() || triangulation->NbTriangles() == 0) {
      // Slivers under a square millimetre often fail to mesh, and leave no hole that matters.
      GProp_GProps surface;
      BRepGProp::SurfaceProperties(face, surface);
      is_whole = is_whole && std::abs(surface.Mass()) <= 1;
      return mesh;
    }
    const gp_Trsf placement = location.Transformation();
    for (int i = 1; i <= triangulation->NbNodes(); ++i) {
      const gp_Pnt point = triangulation->Node(i).Transformed(placement);
      mesh.positions.emplace_back(Vec3(point.X(), point.Y(), point.Z()).cast<float>());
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

  ModelBuilder& builder_;
  std::map<std::string, FaceColours> products_;
  std::map<const TopoDS_TShape*, const MarkedItem*> marked_;
  std::set<const StepItem*> placed_;
};

}  // namespace

Handle(TDocStd_Document) new_document() {
  Handle(TDocStd_Document) document;
  XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
  return document;
}

void add_assembly(const Handle(TDocStd_Document) & document, std::span<const MarkedItem> marked,
                  ModelBuilder& builder) {
  AssemblyReader(marked, builder).read(document);
}

}  // namespace crewfit
