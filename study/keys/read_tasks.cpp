#include "study/keys/read_tasks.h"

#include <fmt/format.h>

#include "study/keys/capture_fields.h"
#include "study/keys/read_fields.h"
#include "study/keys/read_posture.h"

namespace crewfit {
namespace {

constexpr std::size_t stop_limit = 100;

std::vector<std::string> reasoned_keys_of(Verb verb) {
  std::vector<std::string> keys{"do", "name", "together", "object", "walk"};
  if (verb != Verb::put_down) keys.insert(keys.end(), {"limb", "grasp"});
  if (verb != Verb::put_down && !works_parts(verb)) keys.insert(keys.end(), {"purpose", "site", "both_hands"});
  if (verb >= Verb::carry) keys.emplace_back("to");
  if (verb == Verb::lift) keys.emplace_back("by");
  if (verb == Verb::carry) keys.emplace_back("heading");
  return keys;
}

void read_stops(const JsonReader& in, Wishes& wishes) {
  for (const JsonReader& stop : in.is(Json::Kind::array) ? in.elements() : std::vector{in}) {
    if (stop.is(Json::Kind::text))
      wishes.stops.emplace_back(read_name(stop));
    else if (stop)
      wishes.stops.emplace_back(stop.number());
    if (stop.is(Json::Kind::number) && !Range{0, 1}.contains(stop.number()))
      stop.fail("this is a share of the part's range, from 0 to 1");
  }
  if (wishes.stops.size() > stop_limit) in.fail(fmt::format("a task has at most {} stops", stop_limit));
}

void read_reasoned(const JsonReader& in, TaskSpec& task) {
  task.target = read_reference(in.required("object"));
  task.wishes = {.purpose = in["purpose"].choice(purpose_names, Purpose::move),
                 .uses_both_hands = in["both_hands"].boolean(),
                 .site = in["site"].text(),
                 .grasp = read_one_of(in["grasp"], grasp_names(), "grasp"),
                 .may_walk = in["walk"].boolean(true),
                 .lift = in["by"].length(usual_lift)};
  if (!Range{0.02, 2}.contains(task.wishes.lift)) in["by"].fail("a lift is from 0.02 to 2 m");
  if (task.limb && !is_arm(*task.limb) && !works_parts(task.verb)) in["limb"].fail("this is done with a hand");
  if (task.wishes.uses_both_hands && (task.limb || in["grasp"] || in["site"]))
    in["both_hands"].fail(R"(both hands lie flat on opposite sides; leave out "limb", "site" and "grasp")");
  if (works_parts(task.verb))
    read_stops(in["to"], task.wishes);
  else if (task.verb == Verb::hand_over)
    task.destination = read_reference(in.required("to"));
  else if (in["to"] || task.verb == Verb::carry || task.verb == Verb::move)
    task.destination = read_target(in.required("to"));
}

std::vector<std::string> keys_of(Verb verb) {
  if (is_reasoned(verb)) return reasoned_keys_of(verb);
  if (verb == Verb::play)
    return {"do",   "name",     "together", "touch_ups", "file", "from",   "to",    "loops",
            "keep", "position", "heading",  "blend",     "map",  "joints", "units", "up"};
  const std::array<std::vector<std::string>, index_of(Verb::get)> own{
      {{"to", "limb", "grip", "width", "watch", "eyes", "walk"},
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
  task.wishes.may_walk = in["walk"].boolean(true);
  if (verb == Verb::wait) read_wait(in, task);
  if (verb == Verb::play) read_play(in, task);
  if (is_reasoned(verb)) read_reasoned(in, task);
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
