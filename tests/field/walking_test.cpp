#include <fmt/format.h>
#include <gmock/gmock.h>

#include "behaviors/timeline/timeline_bvh.h"
#include "study/assets/captures.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

struct Pace {
  double steps_a_minute = 0.0;
  double step = 0.0;  ///< In leg lengths.
};

/// A step is counted where one ankle passes the other. A long walk's first and last two are left out.
Pace pace_of(const Performance& walk) {
  const std::size_t first = walk.first_real_frame() + 5;
  const std::size_t last = walk.bvh().frames.size() - 1;
  const Vec3 ahead = (walk.at(last).pelvis.translation - walk.at(first).pelvis.translation).normalized();
  const auto left_leads = [&](std::size_t frame) {
    const IntermediatePose pose = walk.at(frame);
    return ahead.dot(pose.limbs[LimbId::left_foot].end.translation - pose.limbs[LimbId::right_foot].end.translation) >
           0;
  };
  std::vector<std::size_t> passings;
  for (std::size_t frame = first + 20; frame + 20 < last; ++frame)
    if (left_leads(frame) != left_leads(frame + 1)) passings.push_back(frame);
  if (passings.size() > 8) passings = {passings.begin() + 2, passings.end() - 2};
  const auto steps = static_cast<double>(passings.size() - 1);
  const Vec3 way = walk.at(passings.back()).pelvis.translation - walk.at(passings.front()).pelvis.translation;
  return {60 * steps / (static_cast<double>(passings.back() - passings.front()) * walk.bvh().frame_seconds),
          way.dot(ahead) / steps / walk.leg_length()};
}

TEST(Walking, KeepsThePaceOfCapturedWalkers) {
  SKIP_WITHOUT_SHARED_DATA();
  StudyRun run = must(run_keys(R"("crew": [{"name": "a", "body": {"sex": "male", "percentile": 50},
    "tasks": [{"do": "walk", "to": [9, 0, 0]}]}])"));
  run.timeline.rate = 120;
  const Pace ours = pace_of(must(Performance::from(motion_of(run.world(), run.timeline, 0), "ours")));
  for (const char* const file : {"02_01_walk.bvh", "16_15_walk_daz.bvh"}) {
    const Pace theirs = pace_of(must(read_performance(shared_data() / "motion/cmu" / file)));
    fmt::print("{}: {:.0f} steps a minute of {:.2f}; ours {:.0f} of {:.2f}\n", file, theirs.steps_a_minute, theirs.step,
               ours.steps_a_minute, ours.step);
    EXPECT_NEAR(ours.steps_a_minute / theirs.steps_a_minute, 1, 0.1);
    EXPECT_NEAR(ours.step / theirs.step, 1, 0.1);
  }
}

}  // namespace
}  // namespace crewfit
