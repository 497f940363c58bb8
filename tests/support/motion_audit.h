#pragma once

#include "behaviors/plan/path_collision_checker.h"
#include "behaviors/timeline/track.h"
#include "study/run/run_study.h"

// An exact check of finished motion, at 240 Hz. It uses the skin's own triangles and none of the planner's capsules.
namespace crewfit {

/// What there is to run into at one instant.
struct Solids {
  Obstacles scene;
  std::vector<PartId> cushions;  ///< The skin may be 15 mm into these, and 5 mm into the rest.
  std::vector<PartId> worked;    ///< Hands and feet may be in these.
};

struct Audit {
  std::vector<std::string> faults;  ///< Skin too deep in the scene or the body itself.
  double fastest_turn = 0.0;        ///< Of any joint but the eyes, in degrees from one instant to the next.
  double longest_step = 0.0;        ///< Of any joint, in metres.
  double foot_slide = 0.0;          ///< The furthest that any point of a sole goes while it stays on the floor.
  double slide_time = 0.0;
  double worst_limit = 0.0;  ///< How far any joint goes past its range, in degrees.
};

/// The flesh of the trunk and legs counts as a cushion for the person's own limbs.
/// What the skin is too deep in at the start is taken for a misfit, which is reported elsewhere, and passed over.
Audit audit_motion(const Body& body, const Skin& skin, Range seconds, const std::function<Figure(double)>& figure_at,
                   const std::function<Solids(double)>& solids_at);

/// One member's timeline. Parts named Pan, Backrest or Headrest are cushions; in a scene with no such
/// names, all of a seat is.
Audit audit_member(const StudyRun& run, std::size_t member, double from = 0.0);

/// In every `step`th frame: limbs that are deeper than this in their own body, and skin 5 mm into the floor.
std::vector<std::string> skin_too_deep(const Body& body, const Skin& skin, std::span<const Posture> postures,
                                       double frame_seconds, std::size_t step, float depth);

/// The first instant, at 60 Hz, at which two members' skins cross.
std::optional<std::string> first_meeting(const StudyRun& run);

/// `whole` where the variable CREWFIT_THOROUGH is set, and otherwise the quick number.
std::size_t trial_size(std::size_t quick, std::size_t whole);

}  // namespace crewfit
