#include <fmt/format.h>
#include <gmock/gmock.h>

#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "study/run/run_study.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

TEST(ShippedRequirements, EachRunsOnAnExampleOfItsKind) {
  for (const auto& [name, example, count] : {std::tuple{"flight_deck", "flight_deck", 4U},
                                             {"vehicle_cab", "crane_cab", 5U},
                                             {"standing_work", "lifting", 4U}}) {
    Study study = must(read_study(source_folder() / fmt::format("data/examples/{0}/{0}.json", example)));
    study.checks.clear();
    study.requirements = {{fmt::format("{}.requirements.json", name)}};
    Assets assets;
    const std::vector<CheckResult> results =
        must(run_study(must(parse_study(format_study(study), study.file)), assets)).assessment.results;
    EXPECT_GE(results.size(), count * study.crew.size()) << name;
    EXPECT_EQ(std::ranges::count(results, Verdict::unsolved, &CheckResult::verdict), 0) << name;
  }
}

/// A man of about 1.76 m who walks under a beam, held to the requirements of standing work.
StudyRun walk_under(double underside, std::string_view tasks = R"({"do": "walk", "to": [3, 0, 0]})") {
  Assets assets;
  return must(run_study(study_of(fmt::format(R"("requirements": ["standing_work.requirements.json"],
    "objects": [{{"name": "beam", "box": [0.02, 6, 0.1], "position": [1.5, 0, {}]}}],
    "crew": [{{"name": "a", "body": {{"sex": "male", "percentile": 50}}, "tasks": [{}]}}])",
                                             underside + 0.05, tasks)),
                        assets));
}

TEST(ShippedRequirements, HeadClearanceIsTheLeastThroughTheTasks) {
  const StudyRun low = walk_under(1.77);
  ASSERT_TRUE(low.timeline.all_done());
  const CheckResult& result = result_of(low, "a", "head clearance");
  EXPECT_EQ(result.verdict, Verdict::fail);
  double gap = 1.0;
  for (int frame = 0; frame < 100 * low.timeline.seconds(); ++frame)
    for (const Vec3f& point : figure_mesh(low, 0, low.timeline.figure_at(low.world(), 0, frame / 100.0)).positions)
      gap = std::min(gap, std::hypot(std::max(std::abs(point.x() - 1.5) - 0.01, 0.0), 1.77 - point.z()));
  EXPECT_NEAR(result.margin, gap - 0.05, 0.003);
  EXPECT_TRUE(all_succeeded(walk_under(1.86)));
  EXPECT_NE(result_of(walk_under(1.86, R"({"do": "reach", "to": [0, 0, 4]})"), "a", "head clearance").verdict,
            Verdict::pass);
}

TEST(ShippedRequirements, StandingWorkIsNotPassedByStandingIdle) {
  EXPECT_EQ(result_of(walk_under(1.86, ""), "a", "low-back compression").verdict, Verdict::unsolved);
}

}  // namespace
}  // namespace crewfit
