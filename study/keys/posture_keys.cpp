#include "study/keys/declarations.h"

namespace crewfit {
namespace {

/// An object for each joint from `first` on, with a key for each of its motions.
void joint_keys(Keys& keys, std::size_t first, const std::function<void(Key, std::size_t)>& bind) {
  const std::vector<JointMotion>& motions = joint_motions();
  for (std::size_t end = first; first < motions.size(); first = end) {
    while (end < motions.size() && motions[end].joint == motions[first].joint) ++end;
    keys[motions[first].joint].record([&](Keys& joint) {
      for (std::size_t i = first; i < end; ++i) bind(joint[motions[i].motion], i);
    });
  }
}

}  // namespace

void posture_keys(Keys& keys, StatedPosture& stated) {
  joint_keys(keys, 0, [&](Key key, std::size_t i) {
    const Range& span = joint_motions()[i].span;
    if (joint_motions()[i].is_length)
      key.length(stated.values[i], span);
    else
      key.angle(stated.values[i], {std::round(degrees(span.low)), std::round(degrees(span.high))});
  });
  for (const Side side : both_sides)
    keys[limb_names[index_of(arm_on(side))]].choice(stated.hands[side], std::span(grip_names).first(3));
}

void touch_up_keys(Keys& keys, TouchUp& touch_up) {
  keys.expect(!keys.given("pelvis"), "pelvis", "a touch-up cannot move the pelvis: the feet would slide");
  keys.keep_error();
  keys["phase"].required().means("Of the task").number(touch_up.phase, {0, 1});
  joint_keys(keys, pelvis_motion_count, [&](Key key, std::size_t i) { key.angle(touch_up.changes[i], {-180, 180}); });
}

}  // namespace crewfit
