#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/io/table.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string example() { return text_of(source_folder() / "data/examples/flight_deck/flight_deck.json"); }

TEST(CommandLine, InTheExampleOnlyTheSmallPilotMissesAnything) {
  const Scratch scratch;
  const ProcessOutcome ran = run_crewfit({"run", example(), "--out", text_of(scratch / "two"), "--json"});
  EXPECT_EQ(ran.exit_status, 1);
  EXPECT_EQ(ran.errors, "");
  EXPECT_EQ(ran.output, scratch.read("two/results.json"));
  const Json results = must(parse_json(ran.output, ""));
  int misses = 0;
  for (const Json& check : results.find("checks")->items) {
    const bool passed = check.find("status")->text == "pass";
    EXPECT_EQ(passed, check.find("margin")->number > 0);
    EXPECT_EQ(passed, check.find("cause") == nullptr);
    EXPECT_TRUE(passed || check.find("who")->text == "captain");
    misses += passed ? 0 : 1;
  }
  EXPECT_GT(misses, 0);
  for (const Json& posture : results.find("postures")->items) EXPECT_TRUE(posture.find("overlaps")->items.empty());
  EXPECT_THAT(scratch.read("two/report.html"), HasSubstr("src=\"data:image/png;base64,iVBOR"));

  run_crewfit({"run", example(), "--out", text_of(scratch / "one"), "--threads", "1"});
  EXPECT_EQ(scratch.read("one/results.json"), ran.output);
  EXPECT_TRUE(scratch.read("one/report.html") == scratch.read("two/report.html"));
}

TEST(CommandLine, TheManualsTasksAreDone) {
  const std::string page = must(read_file(source_folder() / "docs/motion.md", megabyte));
  const std::size_t start = page.find("```jsonc") + 8;
  const Scratch scratch;
  const Path study = scratch.write("study.json", page.substr(start, page.find("```", start) - start));
  EXPECT_EQ(run_crewfit({"export", text_of(study), "--out", text_of(scratch / "joints.csv")}).exit_status, 0);
}

TEST(CommandLine, TheManualsStudyFileRuns) {
  const std::string page = must(read_file(source_folder() / "docs/study-file.md", megabyte));
  const std::size_t start = page.find("```jsonc") + 8;
  const Scratch scratch;
  const Path study = scratch.write("first.json", page.substr(start, page.find("```", start) - start));
  const ProcessOutcome ran = run_crewfit(
      {"run", text_of(study), "--assets", text_of(Path(example()).parent_path()), "--out", text_of(scratch / "first")});
  EXPECT_EQ(ran.errors, "");
  EXPECT_THAT(ran.output, HasSubstr("of 1 check passed"));
}

TEST(CommandLine, NamesStayTextInEveryOutput) {
  const Scratch scratch;
  const std::string study =
      text_of(scratch.write("s.json", R"({"crewfit": 1, "title": "<b>", "crew": [{"name": "=<script>,\"x"}],
    "checks": [{"name": "<img>", "reach": [0.4, -0.2, 1.3]}]})"));
  EXPECT_EQ(run_crewfit({"run", study, "--out", text_of(scratch / "out")}).exit_status, 0);
  for (const char* markup : {"<script>", "<img>", "<h1><b>"})
    EXPECT_THAT(scratch.read("out/report.html"), Not(HasSubstr(markup)));
  run_crewfit({"export", study, "--out", text_of(scratch / "j.csv")});
  EXPECT_THAT(scratch.read("j.csv"), HasSubstr("\n0,\"'=<script>,\"\"x\",humanoid_root,"));
}

TEST(CommandLine, ExportsAgreeWithTheInterface) {
  const Scratch scratch;
  const std::string study = text_of(scratch.write(
      "s.json", R"({"crewfit": 1, "objects": [{"name": "crate", "box": [1, 1, 1], "position": [3, 0, 0.5]}],
    "crew": [{"name": "p", "body": {"sex": "female", "stature": "1620 mm"}, "position": [1, 2, 0]}]})"));
  for (const char* name : {"j.csv", "m.obj", "p.png"})
    EXPECT_EQ(run_crewfit({"export", study, "--out", text_of(scratch / name)}).exit_status, 0);
  EXPECT_TRUE(scratch.read("p.png").starts_with("\x89PNG"));

  const Table joints =
      must(parse_table(scratch.read("j.csv"), "", [](std::string_view name) { return name == "joint"; }));
  EXPECT_THAT(joints.header, testing::ElementsAre("time", "figure", "joint", "x", "y", "z", "qw", "qx", "qy", "qz"));
  EXPECT_EQ(joints.rows.size(), 96);
  for (const Table::Row& row : joints.rows) EXPECT_EQ(parse_number(row.cells[6]), 1.0) << row.cells[2];

  const Model model = must(import_model(scratch / "m.obj"));
  ASSERT_THAT(model.part_names(), testing::ElementsAre("p", "crate"));
  const Box skin = bounds_of(model.nodes[0].mesh);
  EXPECT_NEAR(skin.min().z(), 0.0, 0.001);
  EXPECT_NEAR(skin.max().z(), 1.62, 0.002);
  EXPECT_NEAR(skin.center().y(), 2.0, 0.001);
}

TEST(CommandLine, InspectListsParts) {
  const Json seat = must(parse_json(
      run_crewfit({"inspect", text_of(source_folder() / "data/examples/flight_deck/seat.obj"), "--json"}).output, ""));
  EXPECT_EQ(seat.find("parts")->items.at(1).text, "Backrest");
  EXPECT_NEAR(seat.find("size")->items.at(1).number, 0.46, 1e-6);
  EXPECT_GT(seat.find("triangles")->number, 100);
}

TEST(CommandLine, BodyPrintsDimensionsAndPeopleReadBack) {
  const Json woman =
      must(parse_json(run_crewfit({"body", "--sex", "female", "--set", "stature=1525 mm", "--json"}).output, ""));
  const Json& stature = *woman.find("dimensions")->find("stature");
  EXPECT_NEAR(stature.find("percentile")->number, 5.0, 0.1);
  EXPECT_NEAR(stature.find("measured")->number, 1.525, 0.002);
  EXPECT_THAT(run_crewfit({"body", "--sex", "female", "--set", "sittingheight=2"}).errors,
              HasSubstr("sittingheight of 2000 mm"));

  const Scratch scratch;
  const std::string file = text_of(scratch / "people.csv");
  EXPECT_EQ(run_crewfit({"people", "--sample", "5", "--seed", "9", "--out", file}).exit_status, 0);
  const auto span_of = [](const std::vector<std::string>& arguments) {
    return must(parse_json(run_crewfit(arguments).output, "")).find("dimensions")->find("span")->find("value")->number;
  };
  EXPECT_NEAR(span_of({"body", "--survey", file, "--subject", "4", "--json"}),
              span_of({"body", "--sex", "male", "--set", "synthetic=4", "--set", "seed=9", "--json"}), 1.1e-4);
}

TEST(CommandLine, MisuseExitsWithTwoAndPrintsNoResult) {
  const Scratch scratch;
  const std::string out = text_of(scratch / "out");
  const std::vector<std::vector<std::string>> misuses{{"run"},
                                                      {"run", "absent.json", "--out", out},
                                                      {"rnu", example()},
                                                      {"inspect", "absent.obj", "--json"},
                                                      {"export", example(), "--out", out + ".gif"},
                                                      {"run", example(), "--out", out, "--threads", "0"},
                                                      {"export", example(), "--out", out + ".png", "--who", "nobody"}};
  for (const std::vector<std::string>& arguments : misuses) {
    const ProcessOutcome ran = run_crewfit(arguments);
    EXPECT_EQ(ran.exit_status, 2) << arguments.back();
    EXPECT_EQ(ran.output, "");
    EXPECT_THAT(ran.errors, HasSubstr("error: "));
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "out"));
}

#ifdef __linux__
TEST(CommandLine, WithNoDisplayItWritesTheExamplesReport) {
  const ProcessOutcome ran =
      run_process("env", {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", text_of(program_folder() / "crewfit")},
                  std::chrono::minutes(5));
  EXPECT_EQ(ran.exit_status, 0);
  EXPECT_THAT(ran.output, HasSubstr(text_of(program_folder() / "example-report/report.html")));
}
#endif

}  // namespace
}  // namespace crewfit
