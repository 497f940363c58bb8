#include "tests/support/handling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/files.h"

namespace crewfit {

std::string from_library(std::string_view stem, std::string_view keys) {
  return fmt::format(R"({{"name": "it", "use": "{}.object.json", {}}})", stem, keys);
}

StudyRun handle(const std::vector<std::string_view>& objects, std::string_view tasks, std::string_view member) {
  return must(run_keys(fmt::format(R"("objects": [{}], "crew": [{{"name": "a", "tasks": [{}]{}{}}}])",
                                   fmt::join(objects, ", "), tasks, member.empty() ? "" : ", ", member)));
}

const Reasoning& reasoning_of(const StudyRun& run, std::size_t task) {
  return run.timeline.rows[0].reasonings.at(task);
}

FailureCause failure_cause_of(const StudyRun& run, std::size_t task) {
  return run.timeline.rows[0].outcomes.at(task).failure.value_or(PlanFailure{}).cause;
}

Transform place_of_it(const StudyRun& run, double time) {
  return run.timeline.frame_at(run.world(), time).places.at(*find_named(run.world().layout->objects, "it")->mover);
}

}  // namespace crewfit
