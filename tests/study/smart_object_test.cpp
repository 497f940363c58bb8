#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "study/document/find_file.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"
#include "tests/support/handling.h"

namespace crewfit {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The keys follow those of a box with a site, on the file's second line.
std::string refusal_of(std::string_view keys) {
  const Scratch scratch;
  scratch.write(
      "bad.json",
      fmt::format(
          "{{\"crewfit\": 1, \"box\": [1, 1, 1], \"sites\": [{{\"name\": \"s\", \"position\": [0, 0, 0.5]}}],\n{}}}",
          keys));
  return refusal(run_keys(R"("objects": [{"name": "it", "use": "bad.json"}])", scratch / "study.json"));
}

TEST(SmartObjects, AFaultIsRefusedWithItsFileAndPlace) {
  for (
      const auto& [keys, cause] : std::vector<std::pair<std::string, std::string>>{
          {R"("states": [{"name": "a", "transitions": [{"to": "b"}]}])", R"(no state "b")"},
          {R"("states": [{"name": "a"}], "state": "b")", R"(no state "b")"},
          {R"("states": [{"name": "a"}, {"name": "b"}])", R"("b" cannot be reached)"},
          {R"("variables": {"v": 0}, "states": [{"name": "a", "transitions": [{"to": "b", "if": {"v": 1}}]}, {"name": "b", "sets": {"v": 1}}])",
           R"("b" cannot be reached)"},
          {R"("states": [{"name": "a", "transitions": [{"do": "itself", "to": "a"}]}])", "for ever"},
          {R"("states": [{"name": "a", "positions": {"lid": 1}}])", R"(no moving part "lid")"},
          {R"("states": [{"name": "a", "sets": {"v": 1}}])", R"(no variable "v")"},
          {R"("interactions": [{"site": "t"}])", R"(no site "t")"},
          {R"("interactions": [{"site": "s", "grasp": "tripot"}])", "tripod"},
          {R"("moving_parts": [{"name": "m", "parts": ["Lid"], "slide": [1, 0, 0], "range": [0, 1]}])", "Lid"},
          {R"("moving_parts": [{"name": "m", "slide": [0, 0, 0], "range": [0, 1]}])", "slide"},
          {R"("moving_parts": [{"name": "m", "slide": [1, 0, 0], "range": [1, 0]}])", "the lower first"},
          {R"("use": "bad.json")", "includes itself"},
          {R"("outlines": {"get": ["reach", "again"], "again": ["get"]})", "expands for ever"},
          {R"("outlines": {"get": ["reach", "juggle"]})", "juggle"}})
    EXPECT_THAT(refusal_of(keys), AllOf(HasSubstr("bad.json"), testing::ContainsRegex("line 2|:2:"), HasSubstr(cause)))
        << keys;
}

TEST(SmartObjects, AnOutlineThatDoublesItselfIsRefusedAtOnce) {
  std::string outlines = R"("o60": ["look"])";
  for (int i = 0; i < 60; ++i) outlines += fmt::format(R"(, "o{0}": ["o{1}", "o{1}"])", i, i + 1);
  EXPECT_THAT(refusal_of(R"("outlines": {)" + outlines + "}"), HasSubstr("expands to more than"));
}

TEST(SmartObjects, TwoThatUseEachOtherAreRefused) {
  const Scratch scratch;
  scratch.write("a.json", R"({"use": "b.json"})");
  scratch.write("b.json", R"({"use": "./a.json"})");
  EXPECT_THAT(refusal(run_keys(R"("objects": [{"name": "it", "use": "a.json"}])", scratch / "study.json")),
              AllOf(HasSubstr("b.json"), HasSubstr("includes itself")));
}

TEST(SmartObjects, AnObjectsOwnOutlineIsFollowed) {
  const StudyRun run =
      handle({plain_table,
              from_library("glass",
                           R"("position": [0.5, 0, 0.85], "outlines": {"get": ["reach", "grasp", "raise", "hoist"]})")},
             R"({"do": "get", "object": "it"})");
  EXPECT_NEAR(place_of_it(run, 99).translation.z(), default_lift, 0.002);
}

TEST(SmartObjects, EachOfTheLibraryHasAPictureAndIsSavedWhole) {
  const Scratch scratch;
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(library_folder())) {
    const std::string name = text_of(entry.path().filename());
    if (!name.ends_with(".object.json")) continue;
    SCOPED_TRACE(name);
    ++count;
    EXPECT_TRUE(std::filesystem::exists(entry.path().parent_path() / entry.path().stem().replace_extension(".png")));
    const auto using_file = [&](const std::string& file) {
      return must(read_study(scratch.write(
          "study.json", fmt::format(R"({{"crewfit": 1, "objects": [{{"name": "it", "use": "{}"}}]}})", file))));
    };
    const Study first = using_file(name);
    scratch.write("copy.json", format_smart_object(first, first.objects[0], scratch / "copy.json"));
    const Study second = using_file("copy.json");
    EXPECT_EQ(second.objects[0].affordances, first.objects[0].affordances);
    EXPECT_EQ(second.objects[0].moving_parts, first.objects[0].moving_parts);
    EXPECT_EQ(second.objects[0].sites, first.objects[0].sites);
  }
  EXPECT_EQ(count, 25);
}

TEST(SmartObjects, TheMaintenanceExampleIsSavedWhole) {
  const Scratch scratch;
  const Study first = must(read_study(source_folder() / "data/examples/maintenance/maintenance.json"));
  const Study second = must(read_study(scratch.write("again.json", format_study(first))));
  EXPECT_EQ(second.objects, first.objects);
  EXPECT_EQ(second.crew, first.crew);
}

}  // namespace
}  // namespace crewfit
