#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// Where and by how much a capture was changed.
struct Alteration {
  enum class Reason : std::uint8_t {
    calibration_pose,
    joint_limit,
    foot_contact,
    own_body,
    out_of_reach,
    still_inside,
    leap,
    unseen
  };

  Reason reason = Reason::joint_limit;
  std::string_view part;
  Range time;           ///< Seconds into the take.
  double amount = 0.0;  ///< The peak: radians if `is_angle`, and otherwise metres.

  bool is_angle() const { return reason == Reason::joint_limit || reason == Reason::own_body; }

  /// Whether the capture lacks a whole limb or the trunk, so that no score can be given. A head, hand or foot that it
  /// lacks is inferred.
  bool voids_scores() const {
    return reason == Reason::unseen && (part.ends_with("arm") || part.ends_with("leg") || part == "trunk");
  }
};
constexpr std::array<std::string_view, 8> alteration_names{
    "calibration_pose", "joint_limit", "foot_contact", "own_body", "out_of_reach", "still_inside", "leap", "unseen"};

constexpr PerLimb<std::string_view> whole_limb_names{{"left_arm", "right_arm", "left_leg", "right_leg"}};

/// A foot contact: the frames from `first` to `last`, inclusive, in which a foot stays on one spot.
struct Footprint {
  std::size_t first = 0;
  std::size_t last = 0;
  Transform flat;  ///< The ankle's transform with the foot flat on that spot.
};

/// A motion clip retargeted to one body.
struct Take {
  std::vector<Posture> postures;
  double frame_seconds = 0.0;
  PerSide<std::vector<Footprint>> footprints;
  std::vector<Alteration> alterations;

  double seconds() const { return static_cast<double>(postures.size() - 1) * frame_seconds; }
  double frames_in(double duration) const { return duration / frame_seconds; }

  /// Records an alteration for each interval in which the per-frame amount is at least `least`.
  void note(Alteration::Reason reason, std::string_view part, std::span<const double> amounts, double least);
};

}  // namespace crewfit
