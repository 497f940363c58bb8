#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/fit/shares.h"
#include "core/base/text.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;
using testing::Not;

class FitCommand : public testing::Test {
 protected:
  /// Under a roof for a sitting height of 900 mm.
  std::string study(std::string_view more = "", double roof = 1.33, const std::string& name = "study.json") const {
    return text_of(scratch.write(name, fmt::format(R"({{"crewfit": 1, {} "title": "<b>Cab",
      "objects": [{{"name": "roof", "box": [2, 2, 0.02], "position": [0, 0, {}]}},
        {{"name": "seat", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0], "back_angle": 0}}}}],
      "crew": [{{"name": "a", "seat": "seat"}}], "checks": [{{"name": "=head, <i>", "clear": "head"}}]}})",
                                                   more, roof)));
  }
  ProcessOutcome fit(const std::string& file, std::vector<std::string> more, std::string_view out = "out") const {
    more.insert(more.begin(), {"fit", file, "--out", text_of(scratch / out)});
    return run_crewfit(more);
  }
  Json results() const { return must(parse_json(scratch.read("out/results.json"), "")); }
  static double share(const Json& shares, std::string_view group) { return shares.find(group)->find("share")->number; }

  Scratch scratch;
};

TEST_F(FitCommand, BadRowsAreListedAndNamesStayText) {
  const Path survey =
      scratch.write("crew.csv",
                    "subject,sex,stature,sittingheight,sampleweight\n@a,F,1600,850,3\nb,F,1750,930,1\n"
                    "c,M,1700,,1\n<d>,M,17000,900,1\ne,M,tall,900,1\nf,,1700,880,1\ng,M,,,1\nh,M,1700,880,\n");
  const ProcessOutcome ran = fit(study(), {"--survey", text_of(survey), "--json", "--pdf"});
  EXPECT_EQ(ran.exit_status, 0);
  EXPECT_EQ(ran.output, scratch.read("out/results.json"));
  EXPECT_EQ(results().find("refused_rows")->items.size(), 5);
  EXPECT_EQ(results().find("estimated_rows")->items.at(0).find("line")->number, 4);
  EXPECT_EQ(results().find("surveys")->items[0].find("estimated_columns")->items.size(), 91);
  EXPECT_EQ(share(*results().find("pass"), "women"), 0.75);
  const std::string people = scratch.read("out/people.csv");
  EXPECT_THAT(people, testing::StartsWith("subject,sex,pass,\"'=head, <i>\",fits\n"));
  EXPECT_THAT(people, testing::AllOf(HasSubstr("'@a"), HasSubstr("\nb,female,0,-0.0"), HasSubstr("\ne,male,,,\n")));
  EXPECT_THAT(scratch.read("out/report.html"), testing::AllOf(HasSubstr("&lt;d&gt;"), HasSubstr("base64,iVBOR"),
                                                              Not(HasSubstr("<i>")), Not(HasSubstr("<b>Cab"))));
  EXPECT_THAT(scratch.read("out/report.pdf"), testing::StartsWith("%PDF"));
  EXPECT_THAT(ran.errors, HasSubstr("crew.csv: line 6"));
  // The one man who was tried passes, but most could not be.
  const ProcessOutcome again = fit(study(), {"--survey", text_of(survey), "--target", "50"});
  EXPECT_EQ(again.exit_status, 1);
  EXPECT_THAT(again.output, HasSubstr("those who were not tried or not settled count against it"));
}

TEST_F(FitCommand, WhatASurveyMayHaveLostIsNamed) {
  const Path survey =
      scratch.write("crew.csv",
                    "id,sex,stature,Sitzhoehe,note\n# measured in May\n#1,M,1818,980,\n"
                    "2,M,1750,900,\"two\nlines, or so\"\n2,F,1600,850,\"boots\n4,M,1818,990,size 12\"\n");
  const std::string errors = fit(study(), {"--survey", text_of(survey)}).errors;
  EXPECT_THAT(errors,
              testing::AllOf(HasSubstr("line 3: this row starts with #"), HasSubstr("line 6: a quotation mark"),
                             HasSubstr(R"(not used: "Sitzhoehe", "note")"), HasSubstr(R"(more than one row for "2")"),
                             Not(HasSubstr("line 2")), Not(HasSubstr("line 4"))));
}

TEST_F(FitCommand, StaturesThatAllFailToReadSayWhy) {
  const Path survey = scratch.write("crew.csv", "id,sex,stature\n1,F,\n2,M,\"1,818\"\n3,F,\"1,600\"\n");
  const ProcessOutcome ran = fit(study(), {"--survey", text_of(survey)});
  EXPECT_EQ(ran.exit_status, 2);
  EXPECT_THAT(ran.errors, testing::AllOf(HasSubstr("line 3, column stature"), HasSubstr("thousands")));
}

TEST_F(FitCommand, AnEarlierTrialsFilesDoNotPassForThisOnes) {
  std::filesystem::create_directories(scratch / "out");
  scratch.write("out/report.pdf", "old");
  scratch.write("out/fixed.json", "old");
  EXPECT_THAT(fit(study(), {"--sample", "2"}).errors, HasSubstr("fixed.json: this is from an earlier trial"));
  EXPECT_THAT(scratch.read("out/report.pdf"), testing::StartsWith("%PDF"));
  EXPECT_EQ(scratch.read("out/fixed.json"), "old");
}

TEST_F(FitCommand, ASharedTargetSetsTheStatusAndThreadsChangeNothing) {
  scratch.write("rules.json",
                R"({"crewfit": 1, "target": {"women": 80, "men": 95}, "checks": [{"reach": [0.5, -0.2, 0.9]}]})");
  const std::string file = study(R"("requirements": "rules.json",)");
  const ProcessOutcome ran = fit(file, {"--sample", "60"});
  EXPECT_EQ(ran.exit_status, 1);
  EXPECT_THAT(ran.output, HasSubstr("Misses the target of 80% of women and 95% of men"));
  EXPECT_EQ(results().find("inputs")->items.size(), 2);
  fit(file, {"--sample", "60", "--threads", "1"}, "one");
  for (const std::string name : {"people.csv", "details.csv", "results.json", "report.html"})
    EXPECT_TRUE(scratch.read("one/" + name) == scratch.read("out/" + name)) << name;
  EXPECT_EQ(fit(file, {"--sample", "60", "--filter", "sittingheight=..895mm"}).exit_status, 0);
  EXPECT_EQ(fit(file, {"--sample", "60", "--filter", "sittingheight=..895mm", "--kit", "helmet=40mm"}).exit_status, 1);
}

TEST_F(FitCommand, TheFixIsTheLeastAndItsStudyMeetsTheTarget) {
  const std::string file = study(
      R"("fit": {"sample": 200, "target": 95, "changes": [{"name": "roof", "move": "roof", "along": [0, 0, 1], "by": [-0.1, 0.2]},
    {"name": "seat", "travel": "seat", "end": "down", "by": 0.03, "cost": 0.5}, {"name": "useless", "move": "roof", "along": [1, 0, 0], "by": 0.1}]},)");
  EXPECT_EQ(fit(file, {"--fix"}).exit_status, 1);
  const Json fix = *results().find("fix");
  const auto amount = [&](std::size_t i) { return fix.find("changes")->items[i].find("by")->number; };
  EXPECT_EQ(amount(1), 0.03);
  EXPECT_EQ(amount(2), 0);
  EXPECT_GE(share(*fix.find("after"), "men"), 0.95);
  EXPECT_EQ(fit(text_of(scratch / "out/fixed.json"), {}, "again").exit_status, 0);
  // Men's sitting height has a mean of 918 mm and a deviation of 36 mm (ANSUR II), so 95% are under 977 mm and 99%
  // under 1,002.
  EXPECT_THAT(0.9 + amount(0) + amount(1), testing::AllOf(testing::Gt(0.965), testing::Lt(1.01)));
  const std::vector<Json>& curve = fix.find("curve")->items;
  ASSERT_GE(curve.size(), 4);
  for (std::size_t i = 1; i < curve.size(); ++i) {
    EXPECT_GT(curve[i].find("cost")->number, curve[i - 1].find("cost")->number);
    EXPECT_EQ(curve[i].find("meets_target")->number == 1, curve[i].find("cost")->number >= fix.find("cost")->number);
    fit(text_of(scratch / "out" / curve[i].find("file")->text), {}, "again");
    EXPECT_EQ(share(*must(parse_json(scratch.read("again/results.json"), "")).find("pass"), "men"),
              share(*curve[i].find("unseen"), "men"));
  }
}

TEST_F(FitCommand, AFixMovesNothingThroughAnotherPart) {
  const Path file = source_folder() / "tests/cases/design/fix_leaves_knob_in_air.json";
  const std::string text = must(read_file(file, megabyte));
  const auto fix_with = [&](std::string_view from, std::string_view to) {
    std::string changed = text;
    changed.replace(changed.find(from), from.size(), to);
    return fit(text_of(scratch.write("study.json", changed)), {"--sample", "10", "--fix"}).output;
  };
  // The knob's face starts at 0.86, and the glass ends at 0.755.
  for (const char* const moved : {R"("move": "knob")", R"("move": "knob.s")"}) {
    EXPECT_THAT(fix_with(R"("move": "knob")", moved), testing::ContainsRegex("is stopped by glass after 10[345] mm"));
    EXPECT_EQ(results().find("fix")->find("meets_target")->number, 0);
  }
  // With the glass behind the panel, the knob may stand off it.
  EXPECT_THAT(fix_with("0.75", "1.75"), HasSubstr("knob.s then needs a boss"));
  const Json fix = *results().find("fix");
  EXPECT_EQ(fix.find("meets_target")->number, 1);
  EXPECT_NEAR(fix.find("bosses")->items.at(0).find("height")->number,
              fix.find("changes")->items.at(0).find("by")->number, 1e-3);
}

TEST_F(FitCommand, AFixSinksNeitherAPersonNorTheSeatIntoSomething) {
  const auto fix_with_battery_at = [&](const std::string& x) {
    const Path file = scratch.write("study.json", R"({"crewfit": 1, "objects": [
      {"name": "roof", "box": [2, 2, 0.02], "position": [0, 0, 1.25]},
      {"name": "battery", "box": [0.3, 0.3, 0.3], "position": [)" +
                                                      x + R"(, 0, 0.17]},
      {"name": "seat", "position": [0, 0, 0.42], "seat": {"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0], "back_angle": 0, "cushions": true}}],
      "crew": [{"name": "a", "seat": "seat"}], "checks": [{"clear": "head", "by": 0.05}],
      "fit": {"sample": 6, "target": 90, "changes": [{"name": "n", "travel": "seat", "end": "down", "by": 0.3}]}})");
    return fit(text_of(file), {"--fix"}).output;
  };
  for (const char* const x : {"0.15", "-0.17"}) {
    EXPECT_THAT(fix_with_battery_at(x), HasSubstr("n is stopped by battery"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out/fixed.json")) << x;
  }
  fix_with_battery_at("-0.6");
  EXPECT_TRUE(std::filesystem::exists(scratch / "out/fixed.json"));
}

TEST_F(FitCommand, AGainFromOtherKitIsNotPutDownToTheDesign) {
  const std::string file = study();
  EXPECT_THAT(fit(file, {"--sample", "2", "--against", file}).errors, Not(HasSubstr("differ")));
  std::string text = scratch.read("study.json");
  text.insert(text.find(R"("name": "a")"), R"("kit": {"helmet": 0.03}, )");
  EXPECT_THAT(fit(file, {"--sample", "2", "--against", text_of(scratch.write("old.json", text))}).errors,
              HasSubstr("differ in the person's kit"));
}

TEST_F(FitCommand, AFewPeopleNameNoDimensionByChance) {
  fit(study(), {"--sample", "8"});
  EXPECT_TRUE(results().find("dimensions")->items.empty());
  fit(study(), {"--sample", "40"});
  EXPECT_THAT(format_json(results().find("dimensions")->items.at(0)), HasSubstr("sitting"));
}

TEST_F(FitCommand, TwoDesignsAreComparedPersonByPerson) {
  fit(study(), {"--sample", "100", "--against", study("", 1.37, "old.json")});
  const Json against = *results().find("against");
  EXPECT_TRUE(against.find("gained")->items.empty());
  EXPECT_NEAR(100 * (share(*against.find("before"), "all") - share(*against.find("after"), "all")),
              static_cast<double>(against.find("lost")->items.size()), 1e-6);
  EXPECT_GT(against.find("checks")->items.at(0).find("lost")->items.size(), 10);
}

TEST_F(FitCommand, MisuseIsRefusedAndLeavesNoResult) {
  for (const auto& [arguments, words] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "whom to try"},
           {{"--sample", "5", "--who", "b"}, "no crew member"},
           {{"--survey", "absent.csv"}, "absent.csv"},
           {{"--sample", "5", "--fix"}, "needs a target"},
           {{"--sample", "5", "--target", "0.95"}, "--target"},
           {{"--sample", "5", "--filter", "stature=1600..1900"}, "with units"},
           {{"--sample", "5", "--filter", "stature=1.8m..1.6m"}, "lower end"},
           {{"--sample", "5", "--filter", "stature=3m.."}, "nobody"}}) {
    const ProcessOutcome ran = fit(study(), arguments);
    EXPECT_EQ(ran.exit_status, 2);
    EXPECT_THAT(ran.errors, HasSubstr(words));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out/people.csv"));
  }
}

TEST(Shares, IntervalsAreWilsonsAndTheUnsolvedCountAgainstATarget) {
  // Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
  const std::vector<Participant> people(270);
  const Shares shares = shares_of({people}, [](std::size_t i) {
    if (i >= 263) return Verdict::unsolved;
    return i < 81 ? Verdict::pass : Verdict::fail;
  });
  EXPECT_NEAR(shares.all.interval.low, 0.2553, 1e-4);
  EXPECT_NEAR(shares.all.interval.high, 0.3662, 1e-4);
  EXPECT_TRUE(meets(shares, {{0.3, std::nullopt}}));
  EXPECT_FALSE(meets(shares, {{0.305, std::nullopt}}));
  EXPECT_FALSE(meets(shares, {{0.3, 0.3}}));
}

}  // namespace
}  // namespace crewfit
