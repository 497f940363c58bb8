#include "study/fit/crew_fix.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/checks/load_share.h"
#include "tests/support/files.h"
#include "tests/support/trials.h"

namespace crewfit {
namespace {

/// A button that is too far, a roof and a beam that are both too low, and a lamp that no small move brings near.
Study cramped_booth(const std::map<std::string, Vec3>& moves = {}) {
  const auto at = [&](const std::string& name, Vec3 place) {
    if (moves.contains(name)) place += moves.at(name);
    return fmt::format("[{}, {}, {}]", place.x(), place.y(), place.z());
  };
  return study_of(fmt::format(R"("objects": [
    {{"name": "chair", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}},
    {{"name": "roof", "box": [1, 1, 0.02], "position": {}}}, {{"name": "beam", "box": [1, 0.02, 1], "position": {}}},
    {{"name": "desk", "sites": [{{"name": "button", "position": {}}}, {{"name": "lamp", "position": [3, 0, 1]}}]}}],
    "crew": [{{"name": "a", "seat": "chair", "harness": "locked", "body": {{"sex": "male", "percentile": 50}}}}],
    "checks": [{{"reach": "desk.button"}}, {{"clear": "head", "by": 0.25}}, {{"reach": "desk.lamp"}}])",
                              at("roof", {0, 0, 1.45}), at("beam", {0, 0.3, 1.5}), at("desk.button", {1, -0.2, 0.9})));
}

TEST(CrewFix, ItsMovesMendWhatItSaysWhenTheyAreMadeByHand) {
  Assets assets;
  const StudyRun before = must(run_study(cramped_booth(), assets));
  ASSERT_EQ(std::ranges::count(before.assessment.results, Verdict::fail, &CheckResult::verdict), 3);
  const CrewFix fix = find_crew_fix(cramped_booth(), before, assets);
  using testing::Key;
  ASSERT_THAT(fix.moves, testing::ElementsAre(Key("beam"), Key("desk.button"), Key("roof")));
  EXPECT_EQ(fix.mended, (std::vector<CrewFix::Requirement>{{0, 0}, {0, 1}}));
  EXPECT_THAT(fix.broken, testing::IsEmpty());
  const StudyRun after = must(run_study(cramped_booth(fix.moves), assets));
  for (const std::size_t check : {0U, 1U})
    EXPECT_THAT(after.assessment.results[check].margin, testing::DoubleNear(0.03, 0.03));
}

StudyRun low_lift(double kilograms) {
  Assets assets;
  return must(run_study(study_of(fmt::format(R"("objects": [
    {{"name": "pallet", "box": [0.8, 1.0, 0.14], "position": [0.63, 0, 0.07]}},
    {{"name": "carton", "box": [0.24, 0.22, 0.3], "position": [0.56, 0, 0.2905], "mass": {}}},
    {{"name": "shelf", "box": [0.8, 0.26, 0.03], "position": [-0.3, 0.7, 0.555]}}],
    "crew": [{{"name": "a", "body": {{"sex": "male", "percentile": 50}}, "work": {{"per_minute": 1}},
      "tasks": [{{"do": "move", "object": "carton", "to": "shelf", "both_hands": true}}]}}],
    "checks": [{{"niosh": 1}}, {{"back": 4000}}, {{"reba": 3}}])",
                                             kilograms)),
                        assets));
}

TEST(CrewFix, TheLighterLoadThatItNamesBringsAScoreToItsLimit) {
  const StudyRun heavy = low_lift(10);
  const auto share_for = [&](std::size_t check) {
    return passing_load_share(heavy.world(), heavy.timeline, heavy.compiled.checks[check],
                              heavy.assessment.results[check])
        .value_or(-1);
  };
  for (const std::size_t check : {0U, 1U}) {
    ASSERT_EQ(heavy.assessment.results[check].verdict, Verdict::fail);
    const double margin = low_lift(10 * share_for(check)).assessment.results[check].margin;
    EXPECT_THAT(margin / heavy.compiled.checks[check].score.limit, testing::DoubleNear(0.015, 0.015)) << check;
  }
  EXPECT_EQ(share_for(2), 0);
  EXPECT_EQ(low_lift(0.5).assessment.results[2].verdict, Verdict::fail);
}

}  // namespace
}  // namespace crewfit
