#pragma once

#include "kinematics/formats/marker_trial.h"
#include "kinematics/markers/landmarks.h"

// Cleaning of markers' paths, before any body is fitted. Each takes a landmark for each of the trial's labels.

namespace crewfit {

/// The indices of up to this many frames, spread evenly.
std::vector<std::size_t> sampled_frames(std::size_t frames, std::size_t count);

/// Removes a marker from each frame in which it has left its usual distance from most of its neighbours, as when it is
/// mislabelled or is a reflection. Returns the number of such frames for each marker. The trial must be in metres.
std::vector<std::size_t> remove_strays(std::span<const SidedLandmark> landmarks, MarkerTrial& trial);

/// Bridges each gap of up to a fifth of a second with a straight line. Returns which points were measured, frame by
/// frame.
std::vector<bool> bridge_gaps(MarkerTrial& trial);

/// The parts of the body that a frame can lack. The first four are in the order of `LimbId`, and so are the next four.
constexpr auto measured_part_names =
    std::to_array<std::string_view>({"left_arm", "right_arm", "left_leg", "right_leg", "left_hand", "right_hand",
                                     "left_foot", "right_foot", "trunk", "head"});
constexpr std::size_t measured_trunk = 8;
constexpr std::size_t measured_head = 9;
using MeasuredParts = std::array<bool, measured_part_names.size()>;

/// Which parts have enough markers in this frame to be placed.
MeasuredParts measured_parts(std::span<const SidedLandmark> landmarks, std::span<const Vec3f> frame);

}  // namespace crewfit
