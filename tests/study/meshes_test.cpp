#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "study/edit/placement.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/walls.h"

namespace crewfit {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Path mesh_case(std::string_view name) { return source_folder() / "tests/cases/geometry" / name; }

Result<StudyRun> run_case(std::string_view name) {
  Assets assets;
  return run_study(must(read_study(mesh_case(name))), assets);
}

Result<StudyRun> reach_past(const Path& file, std::string_view keys = "") {
  return run_keys(fmt::format(R"("objects": [{{"name": "cab", "mesh": {{"file": "{}"{}}}}}], "crew": [{{"name": "a"}}],
    "checks": [{{"reach": [0.55, -0.2, 1.2]}}])",
                              text_of(file), keys));
}

void expect_blocked_by(const StudyRun& run, std::size_t check, std::string_view part) {
  EXPECT_EQ(run.assessment.results.at(check).cause, Cause::blocked);
  EXPECT_THAT(run.world().name_of(run.assessment.results[check].blocking_part), HasSubstr(part));
}

TEST(Meshes, AWallInAnyFormatBlocksAReach) {
  const Scratch scratch;
  for (const auto& [name, bytes] : walls_in_many_formats()) {
    SCOPED_TRACE(name);
    expect_blocked_by(must(reach_past(scratch.write(name, bytes))), 0, "cab");
    EXPECT_EQ(must(reach_past(scratch / name, R"(, "hide": ["*"])")).assessment.results[0].verdict, Verdict::pass);
  }
  Assimp::Importer importer;
  const aiScene* const wall = importer.ReadFile(text_of(scratch / "wall.off"), 0);
  for (const auto& [format, name] : {std::pair{"obj", "a.obj"},
                                     {"stl", "a.stl"},
                                     {"stlb", "b.stl"},
                                     {"ply", "a.ply"},
                                     {"plyb", "b.ply"},
                                     {"gltf2", "a.gltf"},
                                     {"glb2", "a.glb"},
                                     {"fbxa", "a.fbx"},
                                     {"3ds", "a.3ds"}}) {
    SCOPED_TRACE(name);
    ASSERT_EQ(Assimp::Exporter().Export(wall, format, text_of(scratch / name), aiProcess_Triangulate),
              aiReturn_SUCCESS);
    expect_blocked_by(must(reach_past(scratch / name, R"(, "units": "m", "up": "+z")")), 0, "cab");
  }
}

TEST(Meshes, SoDoesOneOfExactSurfacesInStepOrIges) {
  const Scratch scratch;
  for (const char* const name : {"cab.step", "cab.igs"}) {
    run_process(program_folder() / "crewfit_crane_cab", {text_of(scratch / name)}, std::chrono::minutes(1));
    const Model model = must(import_model(scratch / name));
    const Box wall = bounds_of(model.nodes[model.parts_matching("RearWall").at(0)].mesh);
    expect_blocked_by(
        must(run_keys(fmt::format(R"("objects": [{{"name": "cab", "mesh": "{}", "position": [{}, 0, 0]}}],
      "crew": [{{"name": "a"}}], "checks": [{{"reach": [0.55, -0.1, 1.2]}}])",
                                  text_of(scratch / name), 0.36 - wall.min().x() * *model.metres_per_unit))),
        0, "RearWall");
  }
}

TEST(Meshes, TheCasesGetTheirVerdicts) {
  for (const char* const file : {"step-tessellated/study.json", "step-tessellated/control.json"})
    expect_blocked_by(must(run_case(file)), 0, "guard");
  // The target is 172 mm behind the panel and 117 mm below its top, over which a fingertip just comes to it.
  const StudyRun in_inches = must(run_case("mesh_in_inches/right.json"));
  EXPECT_LT(in_inches.assessment.results[0].margin, 0.01);
  EXPECT_FALSE(in_inches.assessment.fits[0].fits());
  for (const std::string name : {"plain", "quant2", "opaque", "glass"}) {
    const StudyRun run = must(run_case("gltf-and-obj/v_" + name + ".json"));
    EXPECT_EQ(run.assessment.results[0].verdict, name == "glass" ? Verdict::pass : Verdict::fail) << name;
    expect_blocked_by(run, 1, "wall");
  }
  EXPECT_NEAR(must(run_case("3mf-unit-and-names/study.json")).world().layout->scene.part(0).bounds.sizes().z(), 0.4572,
              1e-5);
}

TEST(Meshes, WhatIsNotReadStopsTheRunUntilItIsExcluded) {
  const Path file = mesh_case("gltf-and-obj/surf.obj");
  EXPECT_THAT(refusal(reach_past(file)),
              AllOf(HasSubstr("surf.obj"), HasSubstr(R"("s" has a free-form surface)"), HasSubstr("hide")));
  EXPECT_FALSE(reach_past(file, R"(, "hide": ["a"])"));
  for (const char* const name : {"s", "s (unread)", "* (unread)"})
    EXPECT_THAT(must(reach_past(file, fmt::format(R"(, "hide": ["{}"])", name))).compiled.warnings, testing::IsEmpty());
  EXPECT_EQ(run_crewfit({"inspect", text_of(file)}).exit_status, 2);
}

TEST(Meshes, AnUnstatedUnitThatIsNotMetresStopsTheRun) {
  EXPECT_THAT(refusal(run_case("mesh_in_inches/study.json")), HasSubstr("likely unit is in"));
  EXPECT_THAT(refusal(run_case("mesh_in_mm/study.json")), HasSubstr("likely unit is mm"));
  const Scratch scratch;
  EXPECT_EQ(
      run_crewfit({"run", text_of(mesh_case("mesh_in_mm/study.json")), "--out", text_of(scratch / "out")}).exit_status,
      2);
  const auto triangle = [&](double x, double size) {
    return scratch.write("a.obj", fmt::format("v {0} 0 0\nv {0} {1} 0\nv {0} 0 {1}\nf 1 2 3\n", x, size));
  };
  for (const auto& [x, size] : {std::pair{1.0, 21.0}, {1.0, 0.019}, {30.0, 12.0}}) {
    EXPECT_THAT(refusal(reach_past(triangle(x, size))), HasSubstr("states no unit")) << size;
    EXPECT_TRUE(reach_past(triangle(x, size), R"(, "units": "m")"));
  }
  for (const double size : {0.021, 19.0}) EXPECT_TRUE(reach_past(triangle(1, size)));
  EXPECT_TRUE(run_keys(
      fmt::format(R"("objects": [{{"name": "far", "mesh": "{}", "position": [40, 0, 0]}}], "crew": [{{"name": "a"}}])",
                  text_of(triangle(0, 1)))));
}

TEST(Meshes, TheStudyStatesTheCodePageOfNames) {
  const Path file = mesh_case("step-names-code-page/cp1251.stp");
  EXPECT_THAT(must(reach_past(file)).compiled.warnings.at(0).what, HasSubstr(R"("encoding")"));
  EXPECT_THAT(must(reach_past(file, R"(, "encoding": "cp1251", "hide": ["Руль"])")).compiled.warnings,
              testing::IsEmpty());
  EXPECT_THAT(refusal(reach_past(file, R"(, "encoding": "klingon")")), HasSubstr("no such code page"));
}

/// In centimetres: a panel with a bump that shares its corner, and two loose tabs.
constexpr std::string_view one_mesh = R"(o Cab
v 50 -50 80
v 50 50 80
v 50 50 140
v 50 -50 140
v 47 50 141
v 47 48 139
v 48 -20 120
v 48 -18 120
v 48 -20 122
v 48 20 120
v 48 22 120
v 48 20 122
f 1 2 3 4
f 3 5 6
f 7 8 9
f 10 11 12
)";

TEST(Meshes, ASplitAndItsPointsFollowAPartThatHasMovedInTheFile) {
  const Scratch scratch;
  const Model before = must(import_model(scratch.write("cab.obj", one_mesh)));
  Model after = before;
  for (Model::Node& node : after.nodes)
    for (Vec3f& position : node.mesh.positions) position.x() += 10;
  Study study = must(parse_study(R"({"crewfit": 1, "objects": [{"name": "cab",
    "mesh": {"file": "cab.obj", "units": "cm", "split": [{"part": "Cab", "name": "tab", "at": [0.48, 0.205, 1.205]}]},
    "sites": [{"name": "it", "part": "tab", "position": [0.48, 0.21, 1.21]}]}]})",
                                 scratch / "a.json"));
  shift_with_parts(study, "cab", before, after);
  EXPECT_NEAR(study.objects[0].mesh->split[0].at->x(), 0.58, 1e-5);
  EXPECT_NEAR(study.objects[0].sites[0].position->x(), 0.58, 1e-5);
}

TEST(Meshes, OnePartIsSplitIntoNamedOnesThatTheStudyKeeps) {
  const Scratch scratch;
  scratch.write("cab.obj", one_mesh);
  const auto split = [&](std::string_view splits, std::string_view sites = "") {
    const Study study =
        must(parse_study(fmt::format(R"({{"crewfit": 1, "objects": [{{"name": "cab", "position": [0, 0, 0.1],
      "mesh": {{"file": "cab.obj", "units": "cm", "split": [{}]}}, "sites": [{}]}}]}})",
                                     splits, sites),
                         scratch / "a.json"));
    EXPECT_EQ(must(parse_study(format_study(study), study.file)), study);
    Assets assets;
    return run_study(study, assets);
  };
  const auto parts_of = [](const StudyRun& run) {
    std::vector<std::string> parts;
    for (const Scene::Part& part : run.world().layout->scene.parts)
      parts.push_back(fmt::format("{}:{}", part.name, part.mesh->triangles.size()));
    return parts;
  };
  EXPECT_THAT(parts_of(must(split(R"({"part": "Cab"})"))), ElementsAre("Cab 1:3", "Cab 2:1", "Cab 3:1"));
  const StudyRun run = must(split(R"({"part": "Cab", "name": "tab", "at": [0.48, 0.205, 1.205]},
    {"part": "Cab", "name": "bump", "at": [0.48, 0.5, 1.4], "radius": "5 cm"})",
                                  R"({"name": "it", "part": "tab"})"));
  EXPECT_THAT(parts_of(run), ElementsAre("Cab:3", "bump:1", "tab:1"));
  const Layout& layout = *run.world().layout;
  EXPECT_LT((layout.scene.part(layout.controls.at(0).parts.at(0)).bounds.center() - Vec3(0.48, 0.21, 1.31)).norm(),
            1e-5);
  EXPECT_THAT(refusal(split(R"({"part": "Cab", "name": "tab", "at": [0, 0, 0]})")),
              AllOf(HasSubstr("/split/0"), HasSubstr("no triangle")));
  EXPECT_THAT(refusal(split(R"({"part": "Cap"})")), HasSubstr(R"(did you mean "Cab")"));
}

}  // namespace
}  // namespace crewfit
