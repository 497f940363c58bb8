#pragma once

#include "kinematics/body/body.h"

namespace crewfit {

/// A group of markers that keep their distances. A marker at a joint is in the groups on both sides of it.
enum class MarkerGroup : std::uint8_t { pelvis, thorax, head, upper_arm, forearm, hand, thigh, shank, foot };

/// A place on the body where a marker is worn, or which a pose estimator finds.
struct Landmark {
  std::string_view name;
  bool has_sides = true;
  Joint bone = Joint::humanoid_root;  ///< For the left side.
  MarkerGroup group = MarkerGroup::pelvis;
  std::optional<MarkerGroup> next_group;
  /// Where it is at rest, from its bone's joint. Null for a marker that may be anywhere on its segment.
  Vec3 (*place)(const Body&) = nullptr;
  double weight = 1.0;
  std::string_view labels;  ///< What marker sets call it, without the side, in lower-case letters and digits.
};

struct SidedLandmark {
  const Landmark* landmark = nullptr;
  Side side = Side::left;

  std::string name() const;
  Joint bone() const { return on_side(landmark->bone, side); }
  Vec3 place(const Body& body) const { return for_side(landmark->place(body), side); }
  bool is_in(MarkerGroup group, Side its_side) const;
  bool shares_a_group_with(const SidedLandmark& other) const;
};

/// Finds the landmark of a label of Plug-in Gait, OpenSim, CMU, OptiTrack, Qualisys or a pose estimator, or of its own
/// name. "RKnee" is a marker beside the knee, and among `keypoints` it is the knee's centre.
std::optional<SidedLandmark> landmark_for(std::string_view label, bool keypoints = false);

/// Whether the labels are a pose estimator's: they have the hips, and either a nose or no markers on the pelvis.
bool are_keypoints(std::span<const std::string> labels);

std::vector<std::string> landmark_names();

}  // namespace crewfit
