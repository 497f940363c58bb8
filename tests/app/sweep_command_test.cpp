#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "report/results/sweep_results.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;
using testing::Not;

class SweepCommand : public testing::Test {
 protected:
  std::string cab(double roof = 1.33, double knob = 0.55, const std::string& name = "cab.json") const {
    return text_of(scratch.write(name, fmt::format(R"({{"crewfit": 1, "title": "<b>Cab", "objects": [
      {{"name": "roof", "box": [2, 2, 0.02], "position": [0, 0, {}]}},
      {{"name": "knob", "box": [0.02, 0.02, 0.02], "position": [{}, -0.2, 0.9], "sites": [{{"name": "s", "position": [-0.01, 0, 0]}}]}},
      {{"name": "seat", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}}],
      "crew": [{{"name": "small", "seat": "seat", "harness": "locked", "body": {{"sex": "female", "percentile": 5}}}},
               {{"name": "=large", "seat": "seat", "body": {{"sex": "male", "percentile": 95}}}}],
      "checks": [{{"name": "<i>head", "clear": "head"}}, {{"name": "knob", "reach": "knob.s"}}]}})",
                                                   roof, knob)));
  }
  ProcessOutcome command(const std::string& name, const std::string& file, std::vector<std::string> more) const {
    more.insert(more.begin(), {name, file, "--out", text_of(scratch / name)});
    return run_crewfit(more);
  }
  Json results_of(const std::string& name) const { return must(parse_json(scratch.read(name + "/results.json"), "")); }

  Scratch scratch;
};

TEST_F(SweepCommand, EachRowHasTheMarginsThatRunGives) {
  const ProcessOutcome swept = command(
      "sweep", cab(), {"--set", "/objects/0/position/2=1.3,1.5", "--set", "/objects/1/position/0=0.5..0.9:0.4"});
  ASSERT_EQ(swept.exit_status, 0) << swept.errors;
  const std::string table = scratch.read("sweep/sweep.csv");
  EXPECT_THAT(table,
              testing::StartsWith("/objects/0/position/2,/objects/1/position/0,who,pass,<i>head,knob,fails,error\n"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 9);
  for (const auto& [roof, knob] : {std::pair(1.3, 0.9), {1.5, 0.5}}) {
    command("run", cab(roof, knob, "one.json"), {});
    const Json run = results_of("run");
    for (const std::string who : {"small", "=large"}) {
      std::string margins;
      bool passes = true;
      for (const Json& check : run.find("checks")->items) {
        if (check.find("who")->text != who) continue;
        margins += fmt::format(",{}", check.find("margin")->number);
        passes &= check.find("status")->text == "pass";
      }
      EXPECT_THAT(table, HasSubstr(fmt::format("\n{},{},{},{:d}{},", roof, knob, who == "small" ? who : R"("'=large")",
                                               passes, margins)));
    }
  }
  EXPECT_THAT(scratch.read("sweep/report.html"),
              testing::AllOf(HasSubstr("Down the side"), Not(HasSubstr("<b>Cab")), Not(HasSubstr("<i>head"))));
  EXPECT_FALSE(std::filesystem::exists(scratch / "sweep/sweep.unfinished"));
}

TEST_F(SweepCommand, APopulationsSharesAreThoseOfItsOwnTrial) {
  const std::vector<std::string> people{"--who", "small", "--sample", "24"};
  std::vector<std::string> flags = people;
  flags.insert(flags.end(), {"--set", "/objects/1/position/0=0.7,0.62"});
  ASSERT_EQ(command("sweep", cab(), flags).exit_status, 0);
  command("fit", cab(1.33, 0.62, "one.json"), people);
  const Json sweep = results_of("sweep");
  const Json trial = results_of("fit");
  const std::vector<Json>& rows = sweep.find("designs")->items[1].find("rows")->items;
  ASSERT_EQ(rows.size(), 3);
  for (const Json& row : rows)
    EXPECT_NEAR(row.find("pass")->number, trial.find("pass")->find(row.find("who")->text)->find("share")->number, 1e-4);
  EXPECT_THAT(rows[2].find("pass")->number, testing::AllOf(testing::Gt(0), testing::Lt(1)));
}

TEST_F(SweepCommand, BadSettingsAreRefusedBeforeAnyWork) {
  for (const auto& [setting, why] : std::initializer_list<std::pair<std::string, std::string>>{
           {"/objects/0/positon/2=1", R"(did you mean "/objects/0/position/2")"},
           {"/objects/7/position/2=1", "no such value"},
           {"objects/0/position/2=1", R"(did you mean "/objects/0/position/2")"},
           {"/objects/0/position/2=1.3,tall", "=tall"},
           {"/crew/0/harness=lockd", "locked"},
           {"/crew/1/harnes=locked", "harness"},
           {"/objects/0/position/2", "has no values"},
           {"/objects/0/position/2=1..2", "with its step"},
           {"/objects/0/position/2=0..1e9:1e-9", "10000 designs"}}) {
    const ProcessOutcome refused = command("sweep", cab(), {"--set", setting});
    EXPECT_EQ(refused.exit_status, 2) << setting;
    EXPECT_THAT(refused.errors, HasSubstr(why)) << setting;
    EXPECT_FALSE(std::filesystem::exists(scratch / "sweep/sweep.csv"));
  }
}

TEST_F(SweepCommand, ADesignThatDoesNotCompileIsARowAndTheRestGoOn) {
  EXPECT_EQ(command("sweep", cab(), {"--set", "/objects/0/box/2=-1,0.02", "--set", "/checks/1/reach=knob.t,knob.s"})
                .exit_status,
            0);
  const Json results = results_of("sweep");
  const std::vector<Json>& designs = results.find("designs")->items;
  EXPECT_THAT(designs[1].find("error")->text, HasSubstr("/objects/0/box"));
  EXPECT_THAT(designs[2].find("error")->text, HasSubstr("knob.t"));
  EXPECT_EQ(designs[3].find("rows")->items.size(), 2);
  EXPECT_THAT(scratch.read("sweep/sweep.csv"), HasSubstr("\n-1,knob.s,,,,,,"));
}

TEST(Sweeps, OneThatIsStoppedGoesOnUnlessItsInputsHaveChanged) {
  const Scratch scratch;
  const auto write_roof = [&](std::string_view height) {
    scratch.write("roof.obj", fmt::format("v -1 -1 {0}\nv 2 -1 {0}\nv -1 2 {0}\nf 1 2 3\n", height));
  };
  write_roof("2");
  const Path file =
      scratch.write("study.json", R"({"crewfit": 1, "crew": [{"name": "a"}], "checks": [{"clear": "head"}],
    "objects": [{"name": "roof", "mesh": {"file": "roof.obj", "units": "m", "up": "+z"}, "position": [0, 0, 0]}]})");
  const Sweep whole = must(sweep_of_file(file, {}, std::array<std::string, 1>{"/objects/0/position/2=0..-0.4:0.1"}));
  const auto run = [&](const Sweep& sweep, std::string_view folder, Progress* progress = nullptr) {
    Assets assets;
    return run_sweep(sweep, assets, scratch / folder, "1", progress);
  };
  Progress progress;
  Sweep stopped = whole;
  stopped.study_with = [&](std::span<const Json> values) {
    if (values[0].number == -0.2) progress.cancel();
    return whole.study_with(values);
  };
  EXPECT_FALSE(run(stopped, "first", &progress));
  const SweepResults resumed = must(run(whole, "first"));
  EXPECT_EQ(resumed.resumed, 2);
  EXPECT_EQ(format_sweep_table(whole, resumed), format_sweep_table(whole, must(run(whole, "fresh"))));
  write_roof("2.05");
  EXPECT_EQ(must(run(whole, "first")).resumed, 0);
}

}  // namespace
}  // namespace crewfit
