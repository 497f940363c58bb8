// crewfit_crane_cab FILE: writes the example's crane cab as STEP or, if the name ends in .igs, as IGES.
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRepBuilderAPI_Transform.hxx>
#include <BRepFilletAPI_MakeFillet.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <IGESCAFControl_Writer.hxx>
#include <IGESControl_Controller.hxx>
#include <Interface_Static.hxx>
#include <STEPCAFControl_Writer.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <array>
#include <numbers>
#include <string_view>

namespace {

using Shade = std::array<float, 4>;

constexpr Shade yellow{0.90F, 0.68F, 0.12F, 1};
constexpr Shade steel{0.42F, 0.45F, 0.49F, 1};
constexpr Shade pale{0.72F, 0.74F, 0.76F, 1};
constexpr Shade cloth{0.16F, 0.19F, 0.25F, 1};
constexpr Shade black{0.08F, 0.08F, 0.09F, 1};
constexpr Shade red{0.80F, 0.10F, 0.08F, 1};
constexpr Shade glass{0.60F, 0.78F, 0.90F, 0.3F};

/// Millimetres, with x forward and z up. `pitch` is in degrees, and tips the top forward.
gp_Trsf at(double x, double y, double z, double pitch = 0) {
  gp_Trsf placement;
  placement.SetRotation(gp::OY(), pitch * std::numbers::pi / 180);
  placement.SetTranslationPart({x, y, z});
  return placement;
}

/// Centred from side to side.
TopoDS_Shape block(double x_low, double x_high, double width, double z_low, double z_high, double rounding = 0) {
  TopoDS_Shape box = BRepPrimAPI_MakeBox(gp_Pnt(x_low, -width / 2, z_low), gp_Pnt(x_high, width / 2, z_high));
  if (rounding == 0) return box;
  BRepFilletAPI_MakeFillet fillet(box);
  for (TopExp_Explorer edge(box, TopAbs_EDGE); edge.More(); edge.Next())
    fillet.Add(rounding, TopoDS::Edge(edge.Current()));
  return fillet.Shape();
}

TopoDS_Shape rod(double diameter, double height) { return BRepPrimAPI_MakeCylinder(diameter / 2, height); }

class Cab {
 public:
  /// The IGES writer names only free shapes, so for it there is no assembly.
  explicit Cab(bool is_flat) : is_flat_(is_flat) {
    XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
    shapes_ = XCAFDoc_DocumentTool::ShapeTool(document->Main());
    const TDF_Label cab = named(shapes_->NewShape(), "Cab");
    for (const TDF_Label& group : {shell(), seat(), controls()}) shapes_->AddComponent(cab, group, gp_Trsf());
    shapes_->UpdateAssemblies();
  }

  Handle(TDocStd_Document) document;

 private:
  static TDF_Label named(const TDF_Label& label, const char* name) {
    TDataStd_Name::Set(label, name);
    return label;
  }

  void add(const TDF_Label& assembly, const char* name, const TopoDS_Shape& shape, const Shade& shade,
           std::initializer_list<gp_Trsf> places) {
    const auto product = [&](const TopoDS_Shape& solid) {
      const TDF_Label part = named(shapes_->AddShape(solid, false), name);
      const Quantity_ColorRGBA colour(Quantity_Color(shade[0], shade[1], shade[2], Quantity_TOC_sRGB), shade[3]);
      XCAFDoc_DocumentTool::ColorTool(document->Main())->SetColor(part, colour, XCAFDoc_ColorSurf);
      return part;
    };
    const TDF_Label shared = is_flat_ ? TDF_Label() : product(shape);
    for (const gp_Trsf& place : places) {
      if (is_flat_)
        product(BRepBuilderAPI_Transform(shape, place, true));
      else
        shapes_->AddComponent(assembly, shared, place);
    }
  }

  TDF_Label shell() {
    const TDF_Label all = named(shapes_->NewShape(), "Shell");
    add(all, "Floor", block(-550, 1150, 1300, -60, 0), steel, {at(0, 0, 0)});
    add(all, "Roof", block(-550, 1150, 1300, 1600, 1660), yellow, {at(0, 0, 0)});
    add(all, "RearWall", block(-550, -510, 1300, 0, 1600), yellow, {at(0, 0, 0)});
    add(all, "SidePanel", block(-510, 1090, 40, 0, 380), yellow, {at(0, 630, 0), at(0, -630, 0)});
    add(all, "Pillar", block(1090, 1150, 60, 0, 1600), yellow, {at(0, 620, 0), at(0, -620, 0)});
    add(all, "SideWindow", block(-510, 1090, 6, 380, 1600), glass, {at(0, 630, 0), at(0, -630, 0)});
    add(all, "Windscreen", block(1117, 1123, 1180, 0, 1600), glass, {at(0, 0, 0)});
    return all;
  }

  TDF_Label seat() {
    const TDF_Label all = named(shapes_->NewShape(), "Seat");
    add(all, "Pan", block(-70, 420, 480, -90, 0, 28), cloth, {at(0, 0, 410, -5)});
    add(all, "Back", block(-90, 0, 470, -30, 600, 28), cloth, {at(0, 0, 410, -12)});
    add(all, "Pedestal", block(0, 280, 280, 0, 340), steel, {at(0, 0, 0)});
    return all;
  }

  TDF_Label controls() {
    const TDF_Label all = named(shapes_->NewShape(), "Controls");
    const auto joystick = [] {
      return BRepAlgoAPI_Fuse(rod(26, 110), BRepPrimAPI_MakeSphere(gp_Pnt(0, 0, 118), 21)).Shape();
    };
    add(all, "Console", block(-60, 760, 200, 0, 560, 20), pale, {at(0, 420, 0), at(0, -420, 0)});
    add(all, "LeftJoystick", joystick(), black, {at(370, 385, 560)});
    add(all, "RightJoystick", joystick(), black, {at(370, -385, 560)});
    add(all, "EmergencyStop", rod(50, 30), red, {at(700, -460, 560)});
    add(all, "HornButton", rod(30, 12), black, {at(500, 440, 560)});
    add(all, "Pedal", block(-110, 110, 90, -14, 0), black, {at(690, 130, 70, -30), at(690, -130, 70, -30)});
    add(all, "OverheadPanel", block(380, 620, 460, 1480, 1600), pale, {at(0, 0, 0)});
    add(all, "WiperSwitch", rod(22, 22), black, {at(470, 120, 1458)});
    add(all, "RadioKnob", rod(34, 22), black, {at(470, -120, 1458)});
    add(all, "DisplayPost", rod(30, 900), steel, {at(860, -480, 0)});
    add(all, "Display", block(-20, 20, 260, 0, 190), black, {at(860, -470, 890, 15)});
    return all;
  }

  bool is_flat_;
  Handle(XCAFDoc_ShapeTool) shapes_;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    const bool is_iges = std::string_view(argv[1]).ends_with(".igs");
    const Cab cab(is_iges);
    if (is_iges) {
      // In inches, so that a reader which assumes millimetres is found out.
      IGESControl_Controller::Init();
      Interface_Static::SetCVal("write.iges.unit", "INCH");
      Interface_Static::SetIVal("write.iges.brep.mode", 1);
      return IGESCAFControl_Writer().Perform(cab.document, argv[1]) ? 0 : 2;
    }
    STEPCAFControl_Writer writer;
    Interface_Static::SetIVal("write.surfacecurve.mode", 0);
    return writer.Perform(cab.document, argv[1]) ? 0 : 2;
  } catch (const Standard_Failure& failure) {
    std::fputs(failure.GetMessageString(), stderr);
    return 2;
  }
}
