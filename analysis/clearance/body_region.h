#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace crewfit {

// clang-format off
/// Paired regions come in threes: both, left, right.
enum class BodyRegion : std::uint8_t {
  head, chest, belly, hips, shoulders, left_shoulder, right_shoulder, elbows, left_elbow, right_elbow, thighs,
  left_thigh, right_thigh, knees, left_knee, right_knee, shins, left_shin, right_shin
};
constexpr std::array<std::string_view, 19> body_region_names{
    "head", "chest", "belly", "hips", "shoulders", "left_shoulder", "right_shoulder", "elbows", "left_elbow",
    "right_elbow", "thighs", "left_thigh", "right_thigh", "knees", "left_knee", "right_knee", "shins", "left_shin",
    "right_shin"};
// clang-format on

}  // namespace crewfit
