#include "study/edit/seat_finder.h"

#include <gmock/gmock.h>

#include "study/compile/compile_layout.h"
#include "study/edit/additions.h"
#include "study/edit/import_guess.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

struct KnownSeat {
  Transform world_from_seat;
  double pan_angle;
  double back_angle;
};

/// Clicks at random on the pan and the back, and expects the seat from each pair.
void expect_found(const Scene& scene, const KnownSeat& known, double within, double degrees_within,
                  const std::string& name) {
  Obstacles solid;
  for (const auto& tree : scene.assemblies) solid.trees.push_back({tree.get(), {}});
  const Seat seat{.knee_point = about_y(-known.pan_angle) * Vec3::UnitX(), .back_angle = known.back_angle};
  Random random(5);
  const auto click = [&](const Vec3& along, const Vec3& normal, Range span) {
    const Vec3 point = along * random.uniform(span.low, span.high) + Vec3(0, random.uniform(-0.11, 0.11), 0);
    return solid.cast(known.world_from_seat * Segment{point + normal * 0.1, point - normal * 0.1}).value().point;
  };
  for (int trial = 0; trial < 12; ++trial) {
    const Vec3 on_pan = click(seat.pan_direction(), seat.pan_normal(), {0.12, 0.28});
    const Result<FoundSeat> found =
        find_seat(scene, on_pan, click(seat.back_direction(), seat.back_normal(), {0.2, 0.42}));
    ASSERT_TRUE(found) << name << ": " << refusal(found);
    const Vec3 miss = found->world_from_seat.translation - known.world_from_seat.translation;
    EXPECT_LT(miss.norm(), within) << name << " " << miss.transpose();
    EXPECT_LT(degrees(found->world_from_seat.rotation.angularDistance(known.world_from_seat.rotation)), 1.0) << name;
    EXPECT_NEAR(degrees(found->seat.back_angle), degrees(known.back_angle), degrees_within) << name;
    EXPECT_NEAR(degrees(std::asin(found->seat.pan_direction().z())), degrees(known.pan_angle), degrees_within) << name;
    EXPECT_FALSE(found->parts.empty()) << name;
  }
}

TEST(SeatFinder, FindsAPlainSeatFacingAnyWay) {
  for (const double heading : {0.0, 17.0, 135.0, -90.0}) {
    Study study;
    add_plain_seat(study, {1, 2, 0});
    study.objects[0].rotation.z() = radians(heading);
    Assets assets;
    const LayoutBuild build = must(compile_layout(study, assets));
    expect_found(build.layout->scene, {study.objects[0].parent_from_object(), 0, radians(12)}, 0.006, 0.1,
                 std::to_string(heading));
  }
}

TEST(SeatFinder, RefusesWhatIsNoSeat) {
  const StudyRun run = must(run_keys(
      R"("objects": [{ "name": "slab", "box": [2, 2, 0.1] }, { "name": "ball", "sphere": 0.02, "position": [0, 0, 0.5] }])"));
  EXPECT_THAT(refusal(find_seat(run.world().layout->scene, {0.3, 0, 0.05}, {0, 0, 0.05})),
              testing::HasSubstr("must be higher"));
  EXPECT_THAT(refusal(find_seat(run.world().layout->scene, {0.3, 0, 0.05}, {0.01, 0, 0.5})),
              testing::HasSubstr("no backrest"));
}

// The landmarks are themselves estimates from a section, good to about 15 mm and 3 degrees.
TEST(SeatFinder, AgreesWithTheLandmarksOfFourRealCockpits) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const cockpit : {"cessna-172p", "bo-105", "dhc-6-twin-otter", "f-16"}) {
    const Path folder = shared_data() / "cockpits" / cockpit;
    const Json landmarks = must(parse_json(must(read_file(folder / "landmarks.json", megabyte)), cockpit));
    for (const Json& seat : landmarks.find("seats")->items) {
      MeshSpec mesh{.file = {text_of(folder / seat.find("file")->text)}, .forward = Axis::minus_x};
      for (const Json& name : landmarks.find("non_physical_parts")->items) mesh.hide.push_back({name.text});
      Assets assets;
      const LayoutBuild build = must(compile_layout({.objects = {{.name = "c", .mesh = mesh}}}, assets));
      const std::vector<Json>& point = seat.find("seat_reference_point")->items;
      expect_found(build.layout->scene,
                   {translation({-point[0].number, point[2].number, point[1].number}),
                    radians(seat.find("pan_angle_deg")->number), radians(seat.find("back_angle_deg")->number)},
                   0.025, 4, std::string(cockpit) + " " + seat.find("id")->text);
    }
  }
}

TEST(ImportGuess, IsRightForRealFiles) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto guess = [](const char* name) {
    const Model model = must(import_model(shared_data() / name));
    const ImportGuess found = guess_import(model, name);
    std::vector<std::string> oversize;
    oversize.reserve(found.oversize.size());
    for (const std::size_t node : found.oversize) oversize.push_back(model.nodes[node].name);
    return std::tuple(found.metres_per_unit, found.up, oversize);
  };
  using testing::FieldsAre;
  EXPECT_THAT(guess("cockpits/cessna-172p/c172p.ac"),
              FieldsAre(1.0, Axis::plus_y, testing::Each(testing::EndsWith("LightCone"))));
  EXPECT_THAT(guess("cockpits/dhc-6-twin-otter/flightdeck.ac"), FieldsAre(1.0, Axis::plus_y, testing::IsEmpty()));
  EXPECT_THAT(guess("objects/chair/office_chair.obj"), FieldsAre(1.0, Axis::plus_y, testing::IsEmpty()));
  EXPECT_THAT(guess("objects/step/featuretype.STEP"), FieldsAre(0.0254, Axis::plus_z, testing::IsEmpty()));
}

}  // namespace
}  // namespace crewfit
