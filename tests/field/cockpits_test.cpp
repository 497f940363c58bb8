#include <gmock/gmock.h>

#include "study/keys/read_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

/// The parts that the skin passes through by more than `depth`, found without the capsules or the overlap finder: a
/// point of skin is through a part if the way to it from its own bone crosses that part.
std::map<PartId, std::string> parts_poked(const StudyRun& run, std::size_t member, const Posture& posture, double depth,
                                          std::string_view side = "") {
  const Pose pose = pose_of(run.world().crew[member].body->skeleton, posture);
  const Mesh skin = figure_mesh(run, member, posture);
  const Obstacles scene = scene_around(run.world(), run.assessment.frame, member).hard();
  std::map<PartId, std::string> poked;
  for (std::size_t i = 0; i < skin_vertex_bones().size(); ++i) {
    const Joint bone = skin_vertex_bones()[i];
    const Vec3 point = skin.positions[i].cast<double>();
    const bool has_child = index_of(bone) + 1 < joint_count && parent_of(bone + 1) == bone;
    const Vec3 core =
        nearest_point(Segment{pose[bone].translation, pose[has_child ? bone + 1 : bone].translation}, point);
    const std::optional<SurfaceHit> hit = scene.cast({core, point});
    if (hit && hit->normal.dot(hit->point - point) > depth && region_of(bone).find(side) != std::string_view::npos)
      poked[hit->part] = region_of(bone);
  }
  return poked;
}

class EachCockpit : public testing::TestWithParam<const char*> {};

TEST_P(EachCockpit, NothingPokesThroughUnreportedAndPassesAreClear) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run = run_file(source_folder() / "tests/field" / GetParam());
  EXPECT_TRUE(run.compiled.warnings.empty());
  ASSERT_GE(run.compiled.checks.size(), 16);
  for (std::size_t member = 0; member < 2; ++member) {
    const Figure& figure = run.assessment.frame.figures[member];
    for (const auto& [part, region] : parts_poked(run, member, figure.posture, 0.006)) {
      const bool is_held = std::ranges::any_of(figure.holds, [&, poked = part, by = region](const LimbHold& hold) {
        return by == region_of(end_joint(hold.limb)) && allowed_depth_in(hold.contacts, poked) > 0;
      });
      EXPECT_TRUE(is_held || std::ranges::count(run.assessment.overlaps[member], part, &Overlap::part) > 0)
          << region << " in " << run.world().name_of(part);
    }
  }

  int passes = 0;
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    EXPECT_NE(result.verdict, Verdict::unsolved) << check.name;
    if (result.verdict != Verdict::pass) continue;
    ++passes;
    const std::vector<PartId> worked =
        operated_parts(check.target, result.target, check.grip, run.world().layout->scene);
    for (const Joint bone : {hinge_joint(check.limb), end_joint(check.limb)})
      for (const auto& [part, region] : parts_poked(run, check.member, result.posture, 0.01, region_of(bone)))
        EXPECT_THAT(worked, testing::Contains(part))
            << check.name << ": " << region << " in " << run.world().name_of(part);
  }
  EXPECT_GE(passes, 14);
}

INSTANTIATE_TEST_SUITE_P(Field, EachCockpit, testing::Values("cessna_172.json", "f_16.json"),
                         [](const auto& file) { return text_of(Path(file.param).stem()); });

TEST(Field, TheCessnasRoofIsTooLowForTheLargeManOnlyToSitErect) {
  SKIP_WITHOUT_SHARED_DATA();
  Study study = must(read_study(source_folder() / "tests/field/cessna_172.json"));
  for (MemberSpec& member : study.crew) member.sitting = SittingPosture::erect;
  Assets assets({shared_data()});
  const StudyRun run = must(run_study(study, assets));
  EXPECT_TRUE(run.assessment.overlaps[0].empty());
  EXPECT_THAT(run.assessment.overlaps[1], testing::Contains(testing::Field(&Overlap::region, "head")));
}

TEST(Field, EveryCockpitFileHasTheTrianglesThatItsLandmarksState) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"cessna-172p", "f-16", "dhc-6-twin-otter", "bo-105"}) {
    const Path folder = shared_data() / "cockpits" / name;
    const Json landmarks = must(parse_json(must(read_file(folder / "landmarks.json", megabyte)), name));
    for (const Json& file : landmarks.find("files")->items) {
      const Path path = folder / file.find("file")->text;
      const double share =
          static_cast<double>(must(import_model(path)).triangle_count()) / file.find("triangles")->number;
      // The landmarks count faces of no area, and count a subdivided surface before it is subdivided.
      const bool is_subdivided = must(read_file(path, model_size_limit)).find("\nsubdiv ") != std::string::npos;
      EXPECT_GT(share, 0.999) << path;
      EXPECT_TRUE(is_subdivided || share <= 1.0) << path;
    }
  }
}

}  // namespace
}  // namespace crewfit
