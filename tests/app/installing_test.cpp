#include <gmock/gmock.h>

#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

TEST(Building, StopsAtAnIncludeFromALaterFolder) {
  const Scratch scratch;
  const auto check = [&] {
    return run_cmake(
        {"-DROOT=" + text_of(scratch / "tree"), "-P", text_of(source_folder() / "cmake/check_layers.cmake")});
  };
  scratch.write("tree/app/a.cpp", "#include <QWidget>\n#include \"core/base/b.h\"\n");
  EXPECT_EQ(check().exit_status, 0);
  for (const std::string header :
       {"\"app/a.h\"", "\"core/io/json.h\"", "<QString>", "\"../app/a.h\"", "\"tests/support/files.h\""}) {
    scratch.write("tree/core/base/b.h", "#include " + header + "\n");
    const ProcessOutcome outcome = check();
    EXPECT_NE(outcome.exit_status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr(header));
  }
}

#ifdef __linux__
TEST(Installing, AMovedTreeFindsItsImportersExamplesAndObjects) {
  const Scratch scratch;
  ASSERT_EQ(run_cmake({"--install", text_of(program_folder()), "--prefix", text_of(scratch / "first")}).exit_status, 0);
  std::filesystem::rename(scratch / "first", scratch / "déplacé here");
  const auto shell = [&](const std::string& script) {
    return run_process("bash", {"-ec", "cd \"$0\"; unset DISPLAY WAYLAND_DISPLAY; " + script, text_of(scratch / "")},
                       std::chrono::minutes(30));
  };
  scratch.write("study.json", R"({"crewfit": 1, "objects": [{"name": "h", "use": "hammer.object.json"}]})");
  const ProcessOutcome ran = shell(
      "ln -s d*/bin/crewfit link; ./link; ./link run study.json --out out; ./link inspect "
      "d*/share/crewfit/examples/*/*.step");
  EXPECT_EQ(ran.exit_status, 0) << ran.errors;
  EXPECT_THAT(scratch.read("example-report/report.html"), HasSubstr("captain"));
  EXPECT_THAT(scratch.read("déplacé here/share/man/man1/crewfit.1"), HasSubstr(R"(.SS crewfit fit STUDY \-\-out DIR)"));

  const auto completions = [&](const std::string& line) {
    return shell(
               "source d*/share/bash-completion/completions/crewfit; COMP_WORDS=(" + line +
               R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _crewfit crewfit "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")")
        .output;
  };
  EXPECT_EQ(completions("crewfit re"), "reach retarget\n");
  EXPECT_EQ(completions("crewfit fit s.json --sur"), "--survey\n");
  EXPECT_EQ(completions("crewfit body --sex f"), "female\n");
}
#endif

}  // namespace
}  // namespace crewfit
