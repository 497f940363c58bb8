#pragma once

#include "kinematics/skeleton/joints.h"

namespace crewfit {

/// A group of joints that moves independently, and that a behaviour can claim. The first four are in the order of
/// `LimbId`, and include the limb's girdle, fingers or toes.
enum class Channel : std::uint8_t { left_arm, right_arm, left_leg, right_leg, trunk, head };
constexpr std::size_t channel_count = 6;

/// A bit mask of channels.
using Channels = unsigned;
constexpr Channels only(Channel channel) { return 1U << index_of(channel); }
constexpr Channels only(LimbId limb) { return 1U << index_of(limb); }
constexpr Channels whole_body = (1U << channel_count) - 1;
constexpr Channels below_the_head = whole_body & ~only(Channel::head);
constexpr Channels both_arms = only(Channel::left_arm) | only(Channel::right_arm);
constexpr Channels both_legs = only(Channel::left_leg) | only(Channel::right_leg);

constexpr Channel channel_of(Joint joint) {
  if (joint >= Joint::l_sternoclavicular)
    return joint < Joint::r_sternoclavicular ? Channel::left_arm : Channel::right_arm;
  if (joint >= Joint::vc7) return Channel::head;
  if (joint < Joint::l_hip || joint >= Joint::vl5) return Channel::trunk;
  return joint < Joint::r_hip ? Channel::left_leg : Channel::right_leg;
}

}  // namespace crewfit
