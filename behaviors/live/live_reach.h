#pragma once

#include "world/frame.h"

// What a live operator could reach from where their trunk now is, by the arms and shoulders alone.

namespace crewfit {

/// A fingertip's reach envelope with no obstacles, in the chest's frame. It is slow to make.
Mesh arm_envelope(const Body& body, Side side, Colour colour);

/// The names of the hand controls that either arm can reach without collision.
std::vector<std::string> controls_in_reach(const World& world, const Frame& frame, std::size_t member,
                                           const Posture& posture);

}  // namespace crewfit
