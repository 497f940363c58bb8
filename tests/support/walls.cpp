#include "tests/support/walls.h"

#include <fmt/format.h>

#include "tests/support/archives.h"

namespace crewfit {
namespace {

constexpr std::string_view collada_wall = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="f" count="12">36 -100 0 36 100 0 36 100 200 36 -100 200</float_array>
<technique_common><accessor source="#f" count="4" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="2"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2 0 2 3</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n1" name="wall"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

constexpr std::string_view ifc_wall = R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);
#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#5=IFCUNITASSIGNMENT((#4));
#6=IFCOWNERHISTORY($,$,$,.ADDED.,$,$,$,0);
#7=IFCPROJECT('0000000000000000000001',#6,'project',$,$,$,$,(#3),#5);
#8=IFCLOCALPLACEMENT($,#2);
#9=IFCSITE('0000000000000000000002',#6,'site',$,$,#8,$,$,.ELEMENT.,$,$,$,$,$);
#10=IFCRELAGGREGATES('0000000000000000000003',#6,$,$,#7,(#9));
#11=IFCCARTESIANPOINT((361.,0.));
#12=IFCAXIS2PLACEMENT2D(#11,$);
#13=IFCRECTANGLEPROFILEDEF(.AREA.,$,#12,2.,2000.);
#14=IFCDIRECTION((0.,0.,1.));
#15=IFCEXTRUDEDAREASOLID(#13,#2,#14,2000.);
#16=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#15));
#17=IFCPRODUCTDEFINITIONSHAPE($,$,(#16));
#18=IFCWALL('0000000000000000000004',#6,'wall',$,$,#8,#17,$);
#19=IFCRELCONTAINEDINSPATIALSTRUCTURE('0000000000000000000005',#6,$,$,(#18),#9);
ENDSEC;
END-ISO-10303-21;
)";

std::string amf_wall() {
  std::string vertices;
  for (const auto& [y, z] : {std::pair{-1, 0}, {1, 0}, {1, 2}, {-1, 2}})
    vertices +=
        fmt::format("<vertex><coordinates><x>0</x><y>{}</y><z>{}</z></coordinates></vertex>", y / 0.0254, z / 0.0254);
  return fmt::format(
      R"(<?xml version="1.0"?><amf unit="inch"><object id="1"><metadata type="name">wall</metadata><mesh><vertices>{}
</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>2</v3></triangle><triangle><v1>0</v1><v2>2</v2><v3>3</v3></triangle></volume>
</mesh></object><constellation id="2"><instance objectid="1"><deltax>{}</deltax></instance></constellation></amf>)",
      vertices, 0.36 / 0.0254);
}

/// Its shape lies flat, and its instance stands it up.
std::string three_dxml_wall() {
  return zipped(
      {{"Manifest.xml", "<Manifest><Root>cab.3dxml</Root></Manifest>"},
       {"cab.3dxml",
        R"(<Model_3dxml><ProductStructure root="1"><Reference3D id="1" name="cab"/><Reference3D id="2" name="wall"/>
<Instance3D id="3"><IsAggregatedBy>1</IsAggregatedBy><IsInstanceOf>2</IsInstanceOf><RelativeMatrix>0 1 0 0 0 1 1 0 0 360 -1000 0</RelativeMatrix>
</Instance3D><ReferenceRep id="4" associatedFile="urn:3DXML:wall.3DRep"/><InstanceRep id="5"><IsAggregatedBy>2</IsAggregatedBy>
<IsInstanceOf>4</IsInstanceOf></InstanceRep></ProductStructure></Model_3dxml>)"},
       {"wall.3DRep",
        R"(<XMLRepresentation><Root xsi:type="BagRepType"><Rep xsi:type="PolygonalRepType"><Faces><Face fans="0 1 2 3"/></Faces>
<VertexBuffer><Positions>0 0 0,2000 0 0,2000 2000 0,0 2000 0</Positions></VertexBuffer></Rep></Root></XMLRepresentation>)"}});
}

std::string dxf_wall() {
  std::string text =
      "0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC 0 SECTION 2 ENTITIES 0 3DFACE 8 wall 10 360 20 -1000 30 0 11 360 "
      "21 1000 "
      "31 0 12 360 22 1000 32 2000 13 360 23 -1000 33 2000 0 ENDSEC 0 EOF ";
  std::ranges::replace(text, ' ', '\n');
  return text;
}

}  // namespace

std::string step_with(std::string_view item, std::string_view records) {
  return fmt::format(R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('AP242_MANAGED_MODEL_BASED_3D_ENGINEERING_MIM_LF'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');
#2=PRODUCT_CONTEXT('',#1,'');
#3=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
#4=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#5=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#4))REPRESENTATION_CONTEXT('',''));
#6=PRODUCT('wall','wall','',(#2));
#7=PRODUCT_DEFINITION_FORMATION('','',#6);
#8=PRODUCT_DEFINITION('','',#7,#3);
#9=PRODUCT_DEFINITION_SHAPE('','',#8);
#10=SHAPE_DEFINITION_REPRESENTATION(#9,#11);
#11=TESSELLATED_SHAPE_REPRESENTATION('',({}),#5);
{}
ENDSEC;
END-ISO-10303-21;
)",
                     item, records);
}

std::string three_mf_with(std::string_view attributes, std::string_view resources, std::string_view build,
                          NamedFiles more) {
  more.emplace_back("_rels/.rels", R"(<Relationships><Relationship Target="/3D/a.model"
Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)");
  more.emplace_back("3D/a.model", fmt::format("<model {}><resources>{}</resources><build>{}</build></model>",
                                              attributes, resources, build));
  return zipped(more);
}

std::string gltf_with(std::string_view keys) {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "buffers": [{{"uri": "wall.bin"}}], {}}})",
      keys);
}

NamedFiles walls_in_many_formats() {
  return {
      {"wall.stp", step_with("#102", fmt::format("{}#101=COMPLEX_TRIANGULATED_FACE('',#100,4,(),$,(),((1,2,4,3)),());\n"
                                                 "#102=TESSELLATED_SHELL('',(#101),$);",
                                                 step_corners))},
      {"wall.3mf", three_mf_with("", fmt::format(R"(<object id="1" name="wall">{}</object>)", three_mf_wall),
                                 R"(<item objectid="1"/>)")},
      {"wall.3dxml", three_dxml_wall()},
      {"wall.amf", amf_wall()},
      {"zipped.amf", zipped({{"wall.amf", amf_wall()}})},
      {"wall.dae", std::string(collada_wall)},
      {"zipped.zae", zipped({{"models/cab.dae", std::string(collada_wall)}})},
      {"wall.ifc", std::string(ifc_wall)},
      {"zipped.ifczip", zipped({{"cab.ifc", std::string(ifc_wall)}})},
      {"wall.dxf", dxf_wall()},
      {"wall.wrl",
       "#VRML V2.0 utf8\n# The \" and the é here are no matter.\nDEF wall Transform { translation 0.361 1 0\n"
       "children Shape { geometry Box { size 0.002 2 2 } } }\n"},
      {"wall.x3d",
       R"(<?xml version="1.0"?><X3D><Scene><Transform DEF="wall" translation="0.361 1 0"><Shape><Box size="0.002 2 2"/></Shape></Transform></Scene></X3D>)"},
      {"wall.off", "OFF\n4 1 0\n0.36 -1 0\n0.36 1 0\n0.36 1 2\n0.36 -1 2\n4 0 1 2 3\n"},
      {"wall.ac",
       "AC3Db\nMATERIAL \"m\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT world\nkids 1\nOBJECT "
       "poly\nname \"wall\"\n"
       "numvert 4\n0.36 0 -1\n0.36 0 1\n0.36 2 1\n0.36 2 -1\nnumsurf 1\nSURF 0x20\nmat 0\nrefs 4\n0 0 0\n1 0 0\n2 0 "
       "0\n3 0 0\nkids 0\n"}};
}

}  // namespace crewfit
