#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <gmock/gmock.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Path seat_file() { return source_folder() / "data/examples/flight_deck/seat.obj"; }

constexpr std::string_view two_levers = R"(AC3Db
MATERIAL "red" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans 0
OBJECT world
kids 1
OBJECT group
name "Quadrant"
loc 10 0 0
kids 2
OBJECT poly
name "Lever"
numvert 3
0 0 0
1 0 0
0 2 0
numsurf 1
SURF 0x20
mat 0
refs 3
0 0 0
1 0 0
2 0 0
kids 0
OBJECT poly
name "Lever"
loc 0 0 3
numvert 3
0 0 0
1 0 0
0 2 0
numsurf 1
SURF 0x20
mat 0
refs 3
0 0 0
1 0 0
2 0 0
kids 0
)";

struct Format {
  const char* exporter;
  const char* extension;
  bool keeps_parts;
  bool keeps_colour;
};

class EachFormat : public testing::TestWithParam<Format> {
 protected:
  Path exported() const {
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile(
        text_of(seat_file()), static_cast<unsigned>(aiProcess_Triangulate) | aiProcess_JoinIdenticalVertices);
    Path file = scratch / (std::string("siège 1.") + GetParam().extension);
    EXPECT_EQ(Assimp::Exporter().Export(scene, GetParam().exporter, text_of(file)), aiReturn_SUCCESS);
    return file;
  }

  Scratch scratch;
};

TEST_P(EachFormat, KeepsShapeNamesAndColoursInTheFilesOwnAxes) {
  const Model original = must(import_model(seat_file()));
  const Model model = must(import_model(exported()));
  EXPECT_EQ(model.triangle_count(), original.triangle_count());
  EXPECT_LT((model.bounds().min() - original.bounds().min()).norm(), 1e-5);
  EXPECT_LT((model.bounds().max() - original.bounds().max()).norm(), 1e-5);
  if (GetParam().keeps_parts) {
    EXPECT_THAT(model.part_names(), Contains(HasSubstr("Headrest")));
  }
  if (GetParam().keeps_colour) {
    // assimp writes the same 0.33 to glTF, where it is linear.
    const double red = std::string_view(GetParam().extension).starts_with("gl") ? 0.61 : 0.33;
    EXPECT_NEAR(model.nodes[model.parts_matching("*Pan*").at(0)].mesh.colours[0].red, red, 0.01);
  }
}

TEST_P(EachFormat, IsRefusedWhenCutOff) {
  const Path file = exported();
  const std::string bytes = must(read_file(file, model_size_limit));
  for (const double share : {0.02, 0.31, 0.5, 0.77, 0.93}) {
    must(write_file(
        file, std::string_view(bytes).substr(0, static_cast<std::size_t>(share * static_cast<double>(bytes.size())))));
    EXPECT_THAT(refusal(import_model(file)), HasSubstr("siège 1.")) << "cut at " << share;
  }
}

INSTANTIATE_TEST_SUITE_P(Import, EachFormat,
                         testing::Values(Format{"obj", "obj", true, true}, Format{"stl", "stl", false, false},
                                         Format{"stlb", "STL", false, false}, Format{"ply", "ply", false, false},
                                         Format{"plyb", "ply", false, false}, Format{"gltf2", "gltf", true, true},
                                         Format{"glb2", "glb", true, true}, Format{"fbxa", "fbx", true, true},
                                         Format{"collada", "dae", true, true}, Format{"3ds", "3ds", true, true}),
                         [](const auto& format) { return std::string("as_") + format.param.exporter; });

TEST(Import, KeepsHierarchyAndNumbersRepeatedNames) {
  const Scratch scratch;
  const Model model = must(import_model(scratch.write("levers.ac", two_levers)));
  EXPECT_THAT(model.part_names(), ElementsAre("Lever", "Lever#2"));
  EXPECT_EQ(model.parts_matching("Quad*").size(), 2);
  EXPECT_EQ(model.parts_matching("Lever#2").size(), 1);
  EXPECT_EQ(model.bounds().min(), Vec3(10, 0, 0));
  EXPECT_EQ(model.bounds().max(), Vec3(11, 2, 3));
  EXPECT_EQ(model.nodes.back().mesh.colours[0], (Colour{1, 0, 0, 1}));
  EXPECT_THAT(refusal(import_model(scratch.write("cut.ac", two_levers.substr(0, 300)))), HasSubstr("cut off"));
}

TEST(Import, ColladaStatesItsUnitAndUpAxis) {
  const Scratch scratch;
  const Model model = must(import_model(scratch.write("a.dae", R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="s"><float_array id="f" count="9">0 0 0 10 0 0 0 20 30</float_array>
<technique_common><accessor source="#f" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n1" name="Knob"><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)")));
  EXPECT_EQ(model.metres_per_unit, 0.01);
  EXPECT_EQ(model.up, Axis::plus_z);
  EXPECT_EQ(model.bounds().sizes(), Vec3(10, 20, 30));
  EXPECT_THAT(model.part_names(), ElementsAre("Knob"));
}

TEST(Import, AByteOrderMarkLosesNoVertex) {
  const Scratch scratch;
  EXPECT_EQ(must(import_model(scratch.write("a.obj", "\xEF\xBB\xBFv 5 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 1 2 3")))
                .bounds()
                .sizes(),
            Vec3(5, 1, 1));
}

TEST(Import, NumbersNeedNoLeadingZero) {
  const Scratch scratch;
  EXPECT_EQ(must(import_model(scratch.write("a.obj", "v .5 0 0\nv 0 -.25 0\nv 0 0 1\nf 1 2 3\n"))).bounds().sizes(),
            Vec3(0.5, 0.25, 1));
}

TEST(Import, RefusesWhatIsNoMesh) {
  const Scratch scratch;
  EXPECT_THAT(refusal(import_model(scratch / "absent.obj")), HasSubstr("no such file"));
  EXPECT_THAT(refusal(import_model(scratch.write("empty.obj", ""))), HasSubstr("empty"));
  EXPECT_THAT(refusal(import_model(scratch.write("words.xyz", "hello there, this is no mesh"))),
              HasSubstr("cannot be read"));
  EXPECT_THAT(refusal(import_model(scratch.write("nan.obj", "v nan 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n"))),
              HasSubstr("not a usable number"));
}

#ifndef _WIN32
std::string refusal_with_importer(std::string_view script) {
  const Scratch scratch;
  const Path importer = scratch.write("importer", "#!/bin/sh\n" + std::string(script));
  std::filesystem::permissions(importer, std::filesystem::perms::owner_all);
  return refusal(import_model(seat_file(), {importer, std::chrono::seconds(1)}));
}

TEST(Import, SurvivesAnImporterThatCrashesHangsOrBabbles) {
  EXPECT_THAT(refusal_with_importer("ulimit -c 0; kill -SEGV $$"), HasSubstr("seat.obj: the importer crashed"));
  EXPECT_THAT(refusal_with_importer("exec sleep 60"), HasSubstr("seat.obj: the importer was stopped"));
  EXPECT_THAT(refusal_with_importer("echo this is not a model at all, though it is long"), HasSubstr("incomplete"));
}
#endif

}  // namespace
}  // namespace crewfit
