#include <fmt/format.h>
#include <gmock/gmock.h>

#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "study/run/run_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// Two seats side by side, and a wall 5 m ahead that covers all that is left of y = 1.
Study before_a_wall(std::string_view check) {
  return study_of(fmt::format(R"("objects": [{{"name": "wall", "box": [0.01, 40, 40], "position": [5, 21, 0]}},
    {{"name": "l", "position": [0, 1, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}},
    {{"name": "r", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}}],
    "crew": [{{"name": "left", "seat": "l"}}, {{"name": "right", "seat": "r"}}], "checks": [{}])",
                              check));
}

std::vector<CheckResult> view_results(const Study& study) {
  Assets assets;
  return must(run_study(study, assets)).assessment.results;
}

TEST(ClearView, TheShareIsThatOfTheOutlineWhichAWallLeaves) {
  const std::string outline = R"("clear_view": [[-30, 0], [10, 0], [10, 20], [-30, 20]])";
  const std::vector<CheckResult> results = view_results(before_a_wall("{" + outline + R"(, "share": 50})"));
  // From the right seat, the wall begins 11.4 degrees to the left.
  EXPECT_NEAR(*results[0].sighting->share, 10.0 / 40, 0.03);
  EXPECT_NEAR(*results[1].sighting->share, 21.4 / 40, 0.03);
  EXPECT_EQ(results[0].verdict, Verdict::fail);
  EXPECT_EQ(results[0].blocking_part, 0);
  EXPECT_NEAR(degrees(results[0].margin), -0.25 * 800 / 120, 0.2);
  EXPECT_EQ(results[1].verdict, Verdict::pass);

  const Study mirrored = before_a_wall("{" + outline + R"(, "mirrors": true})");
  EXPECT_EQ(view_results(mirrored)[0].sighting->share, results[0].sighting->share);
  EXPECT_EQ(view_results(mirrored)[1].verdict, Verdict::pass);
  EXPECT_EQ(must(parse_study(format_study(mirrored), mirrored.file)), mirrored);
}

TEST(ClearView, AnOutlineWithNothingInItIsRefused) {
  Assets assets;
  EXPECT_THAT(refusal(run_study(before_a_wall(R"({"clear_view": [[0, 0], [10, 0], [20, 0]]})"), assets)),
              testing::HasSubstr("too small"));
  for (const std::string outline : {"[[0, 0], [1, 1]]", "[[0, 0], [1], [2, 3]]", "[[0, 0], [9, 9], [400, 3]]", "3"})
    EXPECT_THAT(refusal(parse_study(R"({"crewfit": 1, "checks": [{"clear_view": )" + outline + "}]}", "a.json")),
                testing::HasSubstr("/checks/0/clear_view"));
}

TEST(ShippedRequirements, EachRunsOnAnExampleOfItsKind) {
  for (const auto& [name, example] :
       {std::pair{"flight_deck", "flight_deck"}, {"vehicle_cab", "crane_cab"}, {"standing_work", "lifting"}}) {
    Study study = must(read_study(source_folder() / fmt::format("data/examples/{0}/{0}.json", example)));
    study.checks.clear();
    study.requirements = {{fmt::format("{}.requirements.json", name)}};
    const std::vector<CheckResult> results = view_results(must(parse_study(format_study(study), study.file)));
    EXPECT_GE(results.size(), 4 * study.crew.size()) << name;
    EXPECT_EQ(std::ranges::count(results, Verdict::unsolved, &CheckResult::verdict), 0) << name;
  }
}

}  // namespace
}  // namespace crewfit
