#include "kinematics/body/grasp_type.h"
#include "study/keys/declarations.h"

namespace crewfit {
namespace {

std::vector<Stop> read_stops(const JsonReader& in) {
  std::vector<Stop> stops;
  for (const JsonReader& stop : in.is(Json::Kind::array) ? in.elements() : std::vector{in}) {
    stops.push_back(stop.is(Json::Kind::text) ? Stop(read_name(stop)) : Stop(stop.number()));
    if (stop.is(Json::Kind::number) && !Range{0, 1}.contains(stop.number()))
      stop.fail("this is a share of the part's range, from 0 to 1");
  }
  return stops;
}

Json stops_json(const std::vector<Stop>& stops) {
  const Json all = Json::array_of(stops, [](const Stop& stop) {
    return std::holds_alternative<double>(stop) ? number_json(std::get<double>(stop)) : std::get<std::string>(stop);
  });
  return stops.size() == 1 ? all.items[0] : all;
}

Json stops_schema() {
  const Json stop = schema::either({schema::text(), schema::number({0, 1})});
  return schema::either({stop, schema::list(stop)});
}

void destination_key(Keys& keys, TaskSpec& task) {
  if (keys.when(works_parts(task.verb))) {
    std::optional<std::vector<Stop>> stops;
    if (!task.settings.stops.empty()) stops = task.settings.stops;
    keys["to"]
        .means("States, or shares of the part's range")
        .at_most(100, "a task has at most 100 stops")
        .custom(stops, stops_schema, read_stops, stops_json);
    if (keys.reads() && stops) task.settings.stops = *stops;
  }
  if (keys.when(task.verb >= Verb::carry && !works_parts(task.verb)))
    keys["to"].required(task.verb != Verb::put_down).target(task.destination);
  keys.expect(task.verb != Verb::hand_over || !task.destination || std::holds_alternative<Reference>(*task.destination),
              "to", "expected text in quotes");
}

void handling_keys(Keys& keys, TaskSpec& task) {
  TaskSettings& settings = task.settings;
  keys["object"].required().reference(alternative<Reference>(task.target));
  destination_key(keys, task);
  if (keys.when(task.verb == Verb::lift))
    keys["by"].label("By").means("How high to lift").length(settings.lift, {0.02, 2}, "a lift is from 0.02 to 2 m");
  if (keys.when(task.verb != Verb::put_down && !works_parts(task.verb))) {
    keys["purpose"].label("Purpose").choice(settings.purpose, purpose_names);
    keys["site"].text(settings.site);
    keys["both_hands"].flag(settings.uses_both_hands);
  }
  if (keys.when(task.verb != Verb::put_down)) {
    const bool may_be_a_foot = keys.reads() || works_parts(task.verb);
    keys["limb"].label("Limb", "the best").choice(task.limb, std::span(limb_names).first(may_be_a_foot ? 4 : 2));
    keys["grasp"].label("Grasp", "the best").one_of(settings.grasp, grasp_names(), "grasp");
  }
  keys["walk"].label("May walk closer").flag(settings.may_walk);
  keys.expect(!task.limb || is_arm(*task.limb) || works_parts(task.verb), "limb", "this is done with a hand");
  keys.expect(!settings.uses_both_hands || !(task.limb || keys.given("grasp") || keys.given("site")), "both_hands",
              R"(both hands lie flat on opposite sides; leave out "limb", "site" and "grasp")");
}

void reaching_keys(Keys& keys, TaskSpec& task) {
  keys["limb"].label("Limb", "not stated (right)").choice(task.limb, limb_names);
  keys["to"].required().target(task.target);
  keys["grip"].label("Grip", "the control's own").choice(task.grip, grip_names);
  keys["watch"].label("Watch").choice(task.watch, watch_names);
  keys["walk"].label("May step, or rise on the toes").flag(task.settings.may_walk);
}

void waiting_keys(Keys& keys, TaskSpec& task) {
  keys["for"].means("Whom to wait for").reference(alternative<Reference>(task.target));
  keys["task"].means("Which of their tasks").reference(task.their_task);
  keys["seconds"].label("Seconds").number(task.seconds, {0, longest_wait});
  keys.expect(!task.their_task || keys.given("for"), "task", R"(say whose task it is with "for")");
  keys.expect(keys.given("for") || task.seconds > 0, "", R"(a wait needs "seconds", or a crew member to wait "for")");
}

bool share_a_hand(const MarkedLoad& one, const MarkedLoad& other) {
  return one.from < other.to && other.from < one.to &&
         (one.hands == other.hands || one.hands == Hands::both || other.hands == Hands::both);
}

void markers_key(Key key, std::map<std::string, Reference>& markers) {
  key.means("For a marker's label, the landmark that it is on, or \"none\"")
      .custom(
          markers,
          [] {
            return Json::object({{"type", "object"}, {"additionalProperties", Json::object({{"type", "string"}})}});
          },
          [](const JsonReader& in) {
            std::map<std::string, Reference> read;
            for (const JsonReader& member : in.members()) read[member.key()] = read_reference(member);
            return read;
          },
          [](const std::map<std::string, Reference>& all) {
            Json out = Json::object();
            for (const auto& [label, landmark] : all) out.add(label, landmark.text);
            return out;
          });
}

void playing_keys(Keys& keys, PlaySpec& play) {
  keys["file"].required().means("A capture").reference(play.file);
  keys["from"].label("From second").number(play.cut.from, {0, 1e6});
  keys["to"].label("To second").number(play.cut.to, {0, 1e6});
  keys["loops"].label("Loops").whole(play.cut.loops, {1, 1000});
  keys["keep"].label("Keep").choice(play.cut.keep, retarget_mode_names);
  keys["position"].point(play.position);
  keys["blend"].label("Step into it").flag(play.blends);
  keys["map"].means("A joint map's file").reference(play.map);
  joint_map_keys(keys, play.corrections);
  keys["loads"]
      .means("What the performer holds, and when")
      .at_most(10'000, "a capture has at most 10,000 loads")
      .list(play.loads, marked_load_keys);
  for (std::size_t i = 0; keys.reads() && i < play.loads.size(); ++i)
    keys.expect(std::ranges::none_of(std::span(play.loads).first(i),
                                     [&](const MarkedLoad& one) { return share_a_hand(one, play.loads[i]); }),
                "loads", "two of these are in the same hand at once");
  keys.expect(!play.cut.to || *play.cut.to > play.cut.from, "to", R"(this must be later than "from")");
}

}  // namespace

void marked_load_keys(Keys& keys, MarkedLoad& load) {
  keys["from"].required().label("Taken at second").means("Of the file").number(load.from, {0, 1e6});
  keys["to"].required().label("Let go at second").number(load.to, {0, 1e6});
  keys["load"].required().label("Load, kg").number(load.kilograms, {0, 500});
  keys["hands"].label("Hands").choice(load.hands, hands_names);
  keys.expect(load.to > load.from, "to", R"(this must be later than "from")");
}

void joint_map_keys(Keys& keys, JointMapSpec& map) {
  units_key(keys["units"], map.metres_per_unit);
  axis_key(keys["up"], map.up);
  keys["rate"].label("Frames a second", "as the file says").number(map.rate, {0.1, 10'000});
  markers_key(keys["markers"], map.markers);
  keys["joints"].record([&](Keys& joints) {
    for (std::size_t i = 0; i < role_names.size(); ++i) {
      Reference& joint = map.joints.items[i];
      joints[role_names[i]].text(joint.text);
      if (joints.given(role_names[i])) joint.origin = {joints.in()[role_names[i]].place()};
    }
  });
}

void task_keys(Keys& keys, TaskSpec& task) {
  keys.origin(task.origin);
  keys["do"].required().choice(task.verb, verb_names);
  keys.keep_error();
  const Verb verb = task.verb;
  keys["name"].new_name(task.name);
  if (keys.when(verb == Verb::reach)) reaching_keys(keys, task);
  if (keys.when(verb == Verb::look)) keys["at"].required().target(task.target);
  if (keys.when(verb == Verb::sit))
    keys["on"].required().means("A seat").reference(alternative<Reference>(task.target));
  if (keys.when(verb == Verb::lie)) keys["on"].label("On the").choice(task.settings.lying_on, lying_on_names);
  if (keys.when(verb == Verb::walk)) keys["to"].required().target(task.target);
  if (keys.when(verb == Verb::wait)) waiting_keys(keys, task);
  if (keys.when(verb == Verb::play)) playing_keys(keys, task.play);
  if (keys.when(is_reasoned(verb))) handling_keys(keys, task);
  if (keys.when(verb == Verb::reach || verb == Verb::look)) {
    keys["eyes"].label("Eyes").choice(task.eyes, eyes_names);
    keys["width"]
        .label("Width")
        .means("Of the target")
        .length(task.width, {0.001, 10}, "a target is from 0.001 to 10 m wide");
  }
  if (keys.when(verb == Verb::walk || verb == Verb::carry || verb == Verb::play))
    keys["heading"].label("Heading").angle(task.heading, {-3600, 3600});
  keys["together"].label("Together with the task before").flag(task.is_together);
  if (keys.when(!is_reasoned(verb))) keys["touch_ups"].list(task.touch_ups, touch_up_keys);
}

}  // namespace crewfit
