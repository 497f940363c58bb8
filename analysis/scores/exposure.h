#pragma once

#include "analysis/scores/scores.h"

// How long a worker spends in each posture, as observational studies report it.

namespace crewfit {

/// A score whose share of time is counted.
struct ExposureRow {
  ScoreMethod method;
  std::string_view part;  ///< "all" is the method's action level.
  int bands;              ///< The score runs from 1 to this.
};

// clang-format off
constexpr auto exposure_rows = std::to_array<ExposureRow>({
    {ScoreMethod::rula, "all", 4}, {ScoreMethod::rula, "trunk", 6}, {ScoreMethod::rula, "neck", 6},
    {ScoreMethod::rula, "left_arm", 6}, {ScoreMethod::rula, "right_arm", 6},
    {ScoreMethod::reba, "all", 5}, {ScoreMethod::reba, "trunk", 5}, {ScoreMethod::reba, "neck", 3},
    {ScoreMethod::reba, "left_arm", 6}, {ScoreMethod::reba, "right_arm", 6},
    {ScoreMethod::owas, "all", 4}, {ScoreMethod::owas, "trunk", 4}, {ScoreMethod::owas, "arms", 3},
    {ScoreMethod::owas, "legs", 7}});

constexpr auto logged_angle_names = std::to_array<std::string_view>({
    "trunk_flexion", "trunk_side_bend", "trunk_twist", "neck_flexion", "neck_side_bend", "neck_twist",
    "left_shoulder_flexion", "left_shoulder_abduction", "left_elbow_flexion", "left_wrist_flexion",
    "left_wrist_deviation", "left_hip_flexion", "left_knee_flexion", "left_ankle_dorsiflexion",
    "right_shoulder_flexion", "right_shoulder_abduction", "right_elbow_flexion", "right_wrist_flexion",
    "right_wrist_deviation", "right_hip_flexion", "right_knee_flexion", "right_ankle_dorsiflexion"});
// clang-format on

/// The band of each of `exposure_rows` at one instant, or 0 where there is no score.
using Bands = std::array<std::uint8_t, exposure_rows.size()>;

/// In degrees.
using LoggedAngles = std::array<float, logged_angle_names.size()>;

Bands bands_of(const Scores& scores);
LoggedAngles logged_angles(const BodyAngles& angles);

/// Sums the time in each band.
class Exposure {
 public:
  void add(const Bands& bands, double seconds);

  double seconds() const { return seconds_; }
  /// From 0 to 1. Band 0 is the time with no score.
  double share(std::size_t row, int band) const { return in_band_[row][static_cast<std::size_t>(band)] / seconds_; }

 private:
  double seconds_ = 0.0;
  std::array<std::array<double, 8>, exposure_rows.size()> in_band_{};
};

}  // namespace crewfit
