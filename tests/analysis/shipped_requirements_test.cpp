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
  for (const auto& [name, example, count] : {std::tuple{"flight_deck", "flight_deck", 3U},
                                             {"vehicle_cab", "crane_cab", 4U},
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

}  // namespace
}  // namespace crewfit
