#include "study/keys/read_posture.h"

#include <fmt/format.h>

#include <map>

namespace crewfit {
namespace {

double read_motion(const JsonReader& in, const JointMotion& motion) {
  if (!motion.is_length)
    return radians(in.number_in({std::round(degrees(motion.span.low)), std::round(degrees(motion.span.high))}));
  const double length = in.length();
  if (!motion.span.contains(length)) in.fail(fmt::format("must be from {} to {} m", motion.span.low, motion.span.high));
  return length;
}

StatedPosture read_joints(const JsonReader& in, std::vector<std::string> keys, bool as_changes = false) {
  const std::vector<JointMotion>& motions = joint_motions();
  std::map<std::string, std::vector<std::string>> motions_of;
  for (const JointMotion& motion : motions) motions_of[motion.joint].emplace_back(motion.motion);
  for (const auto& [joint, names] : motions_of) keys.push_back(joint);
  if (!as_changes) keys.insert(keys.end(), {"left_hand", "right_hand"});
  in.allow_keys(keys);
  for (const auto& [joint, names] : motions_of) in[joint].allow_keys(names);
  StatedPosture stated;
  for (std::size_t i = 0; i < motions.size(); ++i)
    if (const JsonReader value = in[motions[i].joint][motions[i].motion])
      stated.values[i] = as_changes ? radians(value.number_in({-180, 180})) : read_motion(value, motions[i]);
  for (const Side side : both_sides)
    stated.hands[side] = read_choice<Grip>(in[limb_names[index_of(arm_on(side))]], std::span(grip_names).first(3));
  return stated;
}

}  // namespace

NamedPosture read_named_posture(const JsonReader& in, std::set<std::string>& taken_names) {
  const StatedPosture stated = read_joints(in, {"name"});
  return {read_new_name(in, taken_names), stated};
}

TouchUp read_touch_up(const JsonReader& in) {
  if (in["pelvis"]) in["pelvis"].fail("a touch-up cannot move the pelvis: the feet would slide");
  const StatedPosture stated = read_joints(in, {"phase"}, true);
  TouchUp touch_up{in.required("phase").number_in({0, 1})};
  for (std::size_t i = 0; i < joint_motion_count; ++i) touch_up.changes[i] = stated.values[i].value_or(0.0);
  return touch_up;
}

void read_posing(const JsonReader& in, MemberSpec& member) {
  if (in["posture"].is(Json::Kind::text))
    member.posture = read_reference(in["posture"]);
  else if (in["posture"])
    member.posture = read_joints(in["posture"], {});
  in["pins"].allow_keys({limb_names.begin(), limb_names.end()});
  for (const LimbId limb : all_limbs)
    if (const JsonReader pin = in["pins"][limb_names[index_of(limb)]]) member.pins[limb] = pin.point();
}

}  // namespace crewfit
