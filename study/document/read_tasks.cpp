#include "study/document/read_tasks.h"

#include <fmt/format.h>

#include "study/document/read_fields.h"
#include "study/document/read_posture.h"

namespace crewfit {
namespace {

std::vector<std::string> keys_of(Verb verb) {
  const std::array<std::vector<std::string>, verb_names.size()> own{{{"to", "limb", "grip", "width", "watch", "eyes"},
                                                                     {"at", "width", "eyes"},
                                                                     {"on"},
                                                                     {},
                                                                     {"to", "heading"},
                                                                     {"for", "task", "seconds"}}};
  std::vector<std::string> keys{"do", "name", "together", "touch_ups"};
  keys.insert(keys.end(), own[index_of(verb)].begin(), own[index_of(verb)].end());
  return keys;
}

void read_wait(const JsonReader& in, TaskSpec& task) {
  if (in["for"]) task.target = read_reference(in["for"]);
  if (in["task"]) task.their_task = read_reference(in["task"]);
  task.seconds = in["seconds"].number_in({0, longest_wait});
  if (in["task"] && !in["for"]) in["task"].fail(R"(say whose task it is with "for")");
  if (!in["for"] && task.seconds == 0) in.fail(R"(a wait needs "seconds", or a crew member to wait "for")");
}

TaskSpec read_task(const JsonReader& in, std::set<std::string>& taken_names) {
  if (in["do"].is(Json::Kind::text) && in["do"].text() == "get") refuse_unsupported(in["do"], R"("get" task)");
  const Verb verb = in.required("do").choice(verb_names, Verb::stand);
  in.allow_keys(keys_of(verb));
  TaskSpec task{.verb = verb,
                .name = in["name"] ? read_new_name(in, taken_names) : "",
                .is_together = in["together"].boolean(),
                .limb = read_choice<LimbId>(in["limb"], limb_names),
                .grip = read_choice<Grip>(in["grip"], grip_names),
                .watch = in["watch"].choice(watch_names, Watch::target),
                .eyes = in["eyes"].choice(eyes_names, Eyes::converge),
                .origin = {in.place()}};
  if (verb == Verb::wait) read_wait(in, task);
  if (verb == Verb::sit) task.target = read_reference(in.required("on"));
  if (verb == Verb::reach || verb == Verb::look || verb == Verb::walk)
    task.target = read_target(in.required(target_keys[index_of(verb)]));
  if (in["heading"]) task.heading = radians(in["heading"].number_in({-3600, 3600}));
  if (in["width"]) task.width = in["width"].length();
  if (task.width && !Range{0.001, 10}.contains(*task.width)) in["width"].fail("a target is from 0.001 to 10 m wide");
  for (const JsonReader& touch_up : in["touch_ups"].elements()) task.touch_ups.push_back(read_touch_up(touch_up));
  return task;
}

}  // namespace

std::vector<TaskSpec> read_tasks(const JsonReader& in) {
  if (in.elements().size() > task_limit) in.fail(fmt::format("one person has at most {} tasks", task_limit));
  return read_named(in, read_task);
}

}  // namespace crewfit
