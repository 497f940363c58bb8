#include "study/run/demonstration.h"

#include "behaviors/timeline/timeline_bvh.h"
#include "study/keys/read_study.h"
#include "study/run/run_study.h"

namespace crewfit {

Performance demonstration() {
  constexpr std::string_view text = R"({"crewfit": 1, "crew": [{"name": "operator", "tasks": [
      {"do": "walk", "to": [0.9, 0, 0]}, {"do": "reach", "to": [1.4, -0.2, 0.7]}, {"do": "reach", "to": [1.3, 0.3, 1.8], "limb": "left_hand"},
      {"do": "walk", "to": [0.5, 0.6, 0], "heading": 90}]}]})";
  Assets assets;
  StudyRun run = *run_study(*parse_study(text, "demonstration"), assets);
  run.timeline.rate = 120;
  return *Performance::from(motion_of(run.world(), run.timeline, 0), "demonstration");
}

}  // namespace crewfit
