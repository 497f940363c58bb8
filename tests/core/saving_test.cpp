#include <gmock/gmock.h>

#include "tests/support/files.h"

#ifndef _WIN32
#include <sys/resource.h>

#include <csignal>
#endif

namespace crewfit {
namespace {

using std::filesystem::perms;

TEST(Saving, KeepsPermissionsAndRefusesAReadOnlyFile) {
  const Scratch scratch;
  const Path file = scratch.write("a.json", "old");
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write);
  const perms before = std::filesystem::status(file).permissions();
  scratch.write("a.json", "new");
  EXPECT_EQ(std::filesystem::status(file).permissions(), before);
  std::filesystem::permissions(file, perms::owner_read);
  EXPECT_THAT(refusal(write_file(file, "newer")), testing::HasSubstr("read-only"));
  EXPECT_EQ(scratch.read("a.json"), "new");
}

#ifndef _WIN32
// A limit on the size of files stops a write part way, as a full disk does.
TEST(Saving, AWriteThatFailsPartWayLeavesTheOldFileWhole) {
  const Scratch scratch;
  const Path file = scratch.write("a.json", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Status written = write_file(file, std::string(5000, 'x'));
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(refusal(written), testing::HasSubstr("a.json: cannot be written"));
  EXPECT_EQ(scratch.read("a.json"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1) << "no draft is left";
}
#endif

}  // namespace
}  // namespace crewfit
