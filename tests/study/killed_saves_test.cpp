#ifndef _WIN32
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/base/random.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

TEST(Saving, AKillAtAnyMomentLeavesTheOldStudyOrTheNew) {
  const Scratch scratch;
  Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  std::array<std::string, 2> versions{format_study(study)};
  for (int i = 0; i < 2000; ++i) study.objects.push_back({.name = "box " + std::to_string(i), .box = Vec3::Ones()});
  versions[1] = format_study(study);
  const Path file = scratch.write("study.json", versions[0]);

  Random random(12);
  for (int moment = 0; moment < 200; ++moment) {
    const pid_t saver = fork();
    ASSERT_GE(saver, 0);
    for (std::size_t turn = 1; saver == 0; ++turn)
      if (!write_file(file, versions[turn % 2])) std::_Exit(1);
    std::this_thread::sleep_for(std::chrono::duration<double>(random.uniform(0, 0.02)));
    kill(saver, SIGKILL);
    int status = 0;
    waitpid(saver, &status, 0);
    ASSERT_TRUE(WIFSIGNALED(status));
    ASSERT_EQ(std::ranges::count(versions, scratch.read("study.json")), 1) << "moment " << moment;
  }
  EXPECT_GT(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 20) << "kills cut drafts short";
  EXPECT_EQ(refusal(read_study(file)), "no error");
}

}  // namespace
}  // namespace crewfit
#endif
