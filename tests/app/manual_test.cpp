#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "kinematics/anthropometry/column_map.h"
#include "study/keys/joint_map_file.h"
#include "study/keys/read_study.h"
#include "tests/support/captures.h"
#include "tests/support/files.h"
#include "tests/support/markers.h"

namespace crewfit {
namespace {

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "docs"))
    if (entry.path().extension() == ".md") pages.push_back("docs/" + text_of(entry.path().filename()));
  std::ranges::sort(pages);
  return pages;
}

std::string page_text(const std::string& page) { return must(read_file(source_folder() / page, megabyte)); }

std::vector<std::string> blocks_of(const std::string& page, const std::string& language) {
  const std::string text = page_text(page);
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

/// A folder with what the manual takes its reader to have.
class Manual : public testing::TestWithParam<std::string> {
 protected:
  Manual() {
    std::filesystem::copy(source_folder() / "data/examples", scratch / "examples",
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(scratch / "examples/flight_deck", scratch / "");
    std::filesystem::copy(scratch / "examples/crane_cab", scratch / "");
    std::filesystem::copy(scratch / "crane_cab.json", scratch / "cab.json");
    // A page shows a whole file under a comment that names it.
    for (const std::string language : {"jsonc", "csv"})
      for (const std::string& block : blocks_of(GetParam(), language))
        if (block.starts_with("// ") || block.starts_with("# ")) scratch.write(words(block)[1], block);
  }

  Scratch scratch;
};

#ifdef __linux__
TEST_P(Manual, ItsCommandsRun) {
  for (const std::string& block : blocks_of(GetParam(), "sh")) {
    if (block.find("walk.bvh") != std::string::npos) scratch.write("walk.bvh", format_bvh(made_capture()));
    if (block.find("lift.c3d") != std::string::npos) scratch.write("lift.c3d", as_c3d(marked_motion().trial));
    if (block.find(".csv") != std::string::npos)
      for (const std::string name : {"ansur.csv", "ANSUR II FEMALE Public.csv", "ANSUR II MALE Public.csv"})
        scratch.write(name, "subjectid,sex,stature\n10027,male,1776\n10037,female,1560\n");
    scratch.write("crew.csv", "Sex;Ht\n1;178\n2;163\n");
    // A status of 1 is an answer: some check failed.
    const std::string script = fmt::format("cd \"$0\"; crewfit() {{ \"{}\" \"$@\" || (($? == 1)); }}\n{}\nwait",
                                           text_of(program_folder() / "crewfit"), block);
    const ProcessOutcome ran = run_process("bash", {"-ec", script, text_of(scratch / "")}, std::chrono::minutes(30));
    EXPECT_EQ(ran.exit_status, 0) << block << ran.errors;
  }
}
#endif

/// A piece of a study, in each place where it might belong.
bool is_a_sound_piece(const std::string& piece, const Path& file) {
  return std::ranges::any_of(std::array{"@", R"("checks": [@])", R"("crew": [{"name": "a", @}])",
                                        R"("crew": [{"name": "a", "tasks": [@]}])", R"("objects": [@])"},
                             [&](std::string place) {
                               return static_cast<bool>(parse_study(
                                   R"({"crewfit": 1, )" + place.replace(place.find('@'), 1, piece) + "}", file));
                             });
}

TEST_P(Manual, ItsStudiesRunAndItsPiecesRead) {
  for (const std::string& block : blocks_of(GetParam(), "jsonc")) {
    const Path file = scratch.write("block.json", block);
    const Path user = scratch / "user.json";
    if (block.find("\"crewfit\"") == std::string::npos) {
      EXPECT_TRUE(is_a_sound_piece(block, user)) << block;
    } else if (block.find("\"crew\"") != std::string::npos && block.starts_with("// ")) {
      EXPECT_EQ(refusal(read_study(file)), "no error") << "the page's own commands run this one";
    } else if (block.find("\"crew\"") != std::string::npos) {
      Assets assets;
      EXPECT_EQ(refusal(run_study(must(read_study(file)), assets)), "no error") << block;
    } else {
      EXPECT_TRUE(is_a_sound_piece(R"("requirements": "block.json")", user) ||
                  is_a_sound_piece(R"({"name": "a", "use": "block.json"})", user) || read_joint_map(file) ||
                  parse_column_map(block, ""))
          << block;
    }
  }
}

std::string anchor_of(std::string_view heading) {
  std::string anchor = lower_case(trimmed(heading.substr(heading.find(' '))));
  std::ranges::replace(anchor, ' ', '-');
  return std::regex_replace(anchor, std::regex("[^a-z0-9_-]"), "");
}

TEST_P(Manual, ItsLinksAndSourceFilesExist) {
  const std::string text = page_text(GetParam());
  const std::regex link(R"(\]\(([^)#:]*)(?:#([^)]*))?\))");
  for (std::sregex_iterator match(text.begin(), text.end(), link); match != std::sregex_iterator(); ++match) {
    const Path page = source_folder() / GetParam();
    const Path target = match->str(1).empty() ? page : page.parent_path() / match->str(1);
    ASSERT_TRUE(std::filesystem::exists(target)) << match->str();
    if (match->str(2).empty()) continue;
    const std::string linked = must(read_file(target, megabyte));
    EXPECT_TRUE(std::ranges::any_of(split(linked, '\n'), [&](std::string_view line) {
      return line.starts_with("##") && anchor_of(line) == match->str(2);
    })) << match->str();
  }
  const std::regex source(
      "`((?:core|kinematics|smartobjects|devices|behaviors|analysis|study|app|tests|data|scripts)/[a-z0-9_/.]+)`");
  for (std::sregex_iterator match(text.begin(), text.end(), source); match != std::sregex_iterator(); ++match)
    EXPECT_TRUE(std::filesystem::exists(source_folder() / match->str(1))) << match->str();
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, testing::ValuesIn(manual_pages()), [](const auto& page) {
  return std::regex_replace(text_of(Path(page.param).stem()), std::regex("-"), "_");
});

}  // namespace
}  // namespace crewfit
