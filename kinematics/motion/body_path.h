#pragma once

#include <vector>

#include "kinematics/body/body.h"
#include "kinematics/skeleton/channels.h"

namespace crewfit {

/// Interpolates these channels of `result` between two postures, joint by joint.
void blend(const Posture& from, const Posture& to, double share, Channels channels, Posture& result);
Posture blend(const Posture& from, const Posture& to, double share);

inline void copy_channels(const Posture& from, Channels channels, Posture& result) {
  blend(from, from, 0.0, channels, result);
}

/// The largest rotation of any joint of these channels between two postures, in radians.
double largest_turn(const Posture& from, const Posture& to, Channels channels = whole_body);

struct PathKey {
  double share = 0.0;
  Posture posture;
};

/// Keyframes at rising shares from 0 to 1. Planning and playback both interpolate between them with `blend`.
using BodyPath = std::vector<PathKey>;

void sample(const BodyPath& path, double share, Channels channels, Posture& result);
Posture sample(const BodyPath& path, double share);

/// A straight line in joint space, in `steps` equal steps.
BodyPath straight_path(const Posture& from, const Posture& to, std::size_t steps);
BodyPath reversed(BodyPath path);

/// Reparameterises the path by arc length, so that hands and feet move at an even speed, but slower at sharp corners
/// and fast joint rotations. Returns the longest distance that a hand, a foot or the chest travels, in metres.
double reparameterise(const Body& body, BodyPath& path);

/// Radians a second: an estimate for brisk work, well short of a throw.
constexpr double max_joint_speed = 9.0;

/// The shortest time in which the path can be played at an even pace with no joint above `max_joint_speed`.
double min_play_seconds(const BodyPath& path);

}  // namespace crewfit
