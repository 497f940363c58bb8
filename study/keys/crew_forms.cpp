#include <map>

#include "kinematics/body/grasp_type.h"
#include "kinematics/skeleton/joint_values.h"
#include "study/document/study.h"
#include "study/keys/forms.h"
#include "study/keys/read_tasks.h"

namespace crewfit::form {
namespace {

std::map<std::string, Keys> motions_by_joint() {
  std::map<std::string, Keys> joints;
  for (const JointMotion& motion : joint_motions())
    joints[motion.joint].push_back({std::string(motion.motion), motion.is_length ? the("length") : number()});
  return joints;
}

/// A touch-up has no hand shapes, and may not move the pelvis.
Keys joint_keys(bool is_whole_posture) {
  Keys keys;
  for (const auto& [joint, motions] : motions_by_joint())
    keys.push_back({joint, is_whole_posture || joint != "pelvis" ? the(joint) : Json(false)});
  if (!is_whole_posture) return keys;
  return keys + each_of(std::array{"left_hand", "right_hand"}, choice(std::span(grip_names).first(3)));
}

std::vector<std::string_view> threshold_names() {
  std::vector<std::string_view> names(threshold_keys.size());
  std::ranges::transform(threshold_keys, names.begin(), [](const auto& key) { return key.first; });
  return names;
}

Json body_form() {
  return record(Keys{{"sex", choice(sex_names)},
                     {"percentile", number({0.01, 99.99}), "Of stature"},
                     {"population", text(), "us_army (the default), us_civilians, a model file or a table"},
                     {"survey", text(), "A table of measured people"},
                     {"subject", either({text(), number()}), "One of them"},
                     {"boundary", record({{"share", number({10, 99.9})},
                                          {"dimensions", list(choice(dimension_names))},
                                          {"member", whole({1, 1e15})}},
                                         {"member"})},
                     {"synthetic", whole({1, 1e15})},
                     {"seed", whole({0, 1e15})},
                     {"age", number({16, 100}), "Sets strength only"}} +
                each_of(dimension_names, the("length")));
}

Json touch_up_form() { return record(Keys{{"phase", number({0, 1}), "Of the task"}} + joint_keys(false), {"phase"}); }

Json task_form() {
  return record({{"do", choice(verb_names)},
                 {"name", text()},
                 {"together", flag(), "Starts with the task before"},
                 {"touch_ups", list(the("touch_up"))},
                 {"to", either({text(), number(), list(either({text(), number()}))}),
                  "A target, a person, states or a time, by the task"},
                 {"at", the("target")},
                 {"on", text(), "A seat"},
                 {"limb", choice(limb_names)},
                 {"grip", choice(grip_names)},
                 {"width", the("length"), "Of the target"},
                 {"watch", choice(watch_names)},
                 {"eyes", choice(eyes_names)},
                 {"walk", flag(), "May walk there first"},
                 {"heading", number({-3600, 3600})},
                 {"for", text(), "Whom to wait for"},
                 {"task", text(), "Which of their tasks"},
                 {"seconds", number({0, longest_wait})},
                 {"object", text()},
                 {"grasp", choice(grasp_names())},
                 {"purpose", choice(purpose_names)},
                 {"site", text()},
                 {"both_hands", flag()},
                 {"by", the("length"), "How high to lift"},
                 {"file", text(), "A capture"},
                 {"from", number({0, 1e6}), "Seconds into it"},
                 {"loops", whole({1, 1000})},
                 {"keep", choice(keep_names)},
                 {"position", the("point")},
                 {"blend", flag()},
                 {"map", text(), "A joint map's file"},
                 {"joints", record(each_of(role_names, text()))},
                 {"units", the("units")},
                 {"up", the("axis")}},
                {"do"});
}

Json work_form() {
  return record({{"load", either({number({0, 200}), list(number({0, 200}), 2)}), "Kilograms in both hands, or in each"},
                 {"held", number({0, 43'200}), "Seconds"},
                 {"per_minute", number({0, 120})},
                 {"hours", number({0.01, 12})},
                 {"coupling", choice(coupling_names)},
                 {"shocks", flag()},
                 {"rapid", flag()},
                 {"arms_supported", flag()},
                 {"thresholds", record(each_of(threshold_names(), number({0, 90})))}});
}

Json member_form() {
  return record(
      {{"name", text()},
       {"body", the("body")},
       {"kit", record(each_of(std::array{"helmet", "boots", "gloves", "clothing"}, the("length"))), "Thicknesses"},
       {"ranges",
        record(each_of(restrictable_names, either({number({0.05, 1}), list(number({0, 180}), 2)})) +
               Keys{{"all", number({0.05, 1})}}),
        "The share of each joint's range that is left"},
       {"spine", record({{"initiator", text()}, {"resistor", text()}, {"resistance", number({0, 1})}})},
       {"seat", text(), "An object with a seat"},
       {"harness", choice(harness_names)},
       {"sitting", choice(sitting_names)},
       {"holding", record(each_of(limb_names, the("target"))), "The working posture"},
       {"seat_position", either({choice(seat_method_names), the("span")})},
       {"eye_point", the("point"), "The design eye point"},
       {"eye_tolerance", the("length"), "How far from it the eyes may end"},
       {"driver", record(each_of(std::array{"ball_of_foot", "heel", "wheel"}, the("point"))),
        "For the preferred seat position"},
       {"adjustments", list(the("length")), "Of the seat's adjusters"},
       {"position", the("point"), "On the ground, between the feet"},
       {"heading", number({-3600, 3600})},
       {"posture", either({text(), record(joint_keys(true))})},
       {"pins", record(each_of(limb_names, the("point")))},
       {"tasks", list(the("task"))},
       {"dominant_hand", choice(side_names)},
       {"work", the("work"), "Loads and repetition, for the scores"},
       {"figure", text(), "A rigged figure to draw"}},
      {"name"});
}

Json posture_form() { return record(Keys{{"name", text()}} + joint_keys(true), {"name"}); }

}  // namespace

Keys crew_forms() {
  Keys forms{{"body", body_form()}, {"touch_up", touch_up_form()}, {"task", task_form()},
             {"work", work_form()}, {"member", member_form()},     {"posture", posture_form()}};
  for (const auto& [joint, motions] : motions_by_joint()) forms.push_back({joint, record(motions)});
  return forms;
}

}  // namespace crewfit::form
