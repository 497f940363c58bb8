#include <gmock/gmock.h>

#include "core/scene/import_model.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

Vec3 size_in_metres(const Model& model) { return model.bounds().sizes() * model.metres_per_unit.value(); }

const Model::Node& part(const Model& model, std::string_view name) {
  return model.nodes[model.parts_matching(name).at(0)];
}

Path crane_cab(const Scratch& scratch, std::string_view name) {
  run_process(program_folder() / "crewfit_crane_cab", {text_of(scratch / name)}, std::chrono::minutes(1));
  return scratch / name;
}

// The sizes and counts are those of the data's own notes.
TEST(CadImport, SharedStepFilesHaveTheirTrueSizeAndNames) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto expect = [](const char* file, double unit, const Vec3& size, const std::map<std::string, int>& instances) {
    const Model model = must(import_model(shared_data() / "objects/step" / file));
    EXPECT_EQ(model.metres_per_unit, unit) << file;
    EXPECT_LT((size_in_metres(model) - size).norm(), 1e-4) << file;
    EXPECT_EQ(describe_unread(model), "") << file;
    std::map<std::string, int> found;
    for (const std::size_t node : model.parts_matching("*")) ++found[model.nodes[node].name_in_file];
    EXPECT_EQ(found, instances) << file;
  };
  expect("as1-oc-214.stp", 0.001, {0.2, 0.15, 0.084},
         {{"nut", 8}, {"bolt", 6}, {"l-bracket", 2}, {"plate", 1}, {"rod", 1}});
  expect("dm1-id-214.stp", 0.0254, {0.05, 0.087, 0.1}, {{"nut", 3}, {"bolt", 3}, {"l-bracket", 1}});
  expect("featuretype.STEP", 0.0254, {0.127, 0.0635, 0.0349}, {{"featuretype", 1}});
}

TEST(CadImport, StepAndIgesKeepNamesColoursInstancesAndUnits) {
  const Scratch scratch;
  for (const auto& [name, unit] : {std::pair{"cab.STEP", 0.001}, {"cab.igs", 0.0254}}) {
    const Model model = must(import_model(crane_cab(scratch, name)));
    EXPECT_NEAR(model.metres_per_unit.value(), unit, 1e-12) << name;
    EXPECT_LT((size_in_metres(model) - Vec3(1.7, 1.3, 1.72)).norm(), 1e-5) << name;
    ASSERT_EQ(model.part_names().size(), 26U) << name;
    EXPECT_NEAR(part(model, "Roof").mesh.colours[0].green, 0.68, 0.01) << name;
    EXPECT_NEAR(bounds_of(part(model, "Pedal#2").mesh).center().y() * unit, -0.13, 1e-5) << name;
    EXPECT_NEAR(bounds_of(part(model, "EmergencyStop").mesh).sizes().y() * unit, 0.05, 0.001) << name;
  }
  const Model model = must(import_model(scratch / "cab.STEP"));
  EXPECT_EQ(model.parts_matching("Shell").size(), 10U);
  EXPECT_LT(part(model, "Windscreen").mesh.colours[0].alpha, 0.5);
}

TEST(CadImport, ADamagedFileIsRefusedAndNeverReadInPart) {
  const Scratch scratch;
  for (const std::string name : {"cab.step", "cab.igs"}) {
    crane_cab(scratch, name);
    const std::string whole = scratch.read(name);
    EXPECT_THAT(refusal(import_model(scratch.write("cut" + name, whole.substr(0, whole.size() * 9 / 10)))),
                HasSubstr("cut off"));
    EXPECT_THAT(refusal(import_model(scratch.write("gap" + name, std::string(whole).erase(whole.size() / 2, 8100)))),
                HasSubstr("damaged"));
    EXPECT_THAT(refusal(import_model(scratch.write("text" + name, "not CAD\n"))), HasSubstr("cannot be read as"));
  }
}

TEST(CadImport, CanBeCancelled) {
  Progress progress;
  progress.cancel();
  EXPECT_THAT(refusal(import_model(source_folder() / "data/examples/crane_cab/crane_cab.step", {}, &progress)),
              HasSubstr("cancelled"));
}

}  // namespace
}  // namespace crewfit
