#pragma once

#include "behaviors/reach/reach_motion.h"
#include "study/run/run_study.h"

namespace crewfit {

/// One person in one scene.
struct Workplace {
  std::string name;
  std::shared_ptr<const StudyRun> run;
  std::size_t member = 0;
  Stance stance;
  PlanningScene environment;
};

/// Two postures that are known to be joined by a free way, since both were come to by free random moves from rest.
struct ReachProblem {
  std::shared_ptr<const Workplace> place;
  LimbId limb = LimbId::right_hand;
  Posture from;
  Posture to;
  Aims aims;  ///< Where `to` has the fingertip or the ball of the foot.
  bool is_blocked =
      false;  ///< The straight way is: both to `to`, and to the posture that the solver finds for the aim.
};

/// Seeded, and spread evenly over the limbs and the workplaces: made ones, the flight deck, and with the shared data
/// the real cockpits. Six in seven are blocked.
std::vector<ReachProblem> reach_problems(std::size_t count);

}  // namespace crewfit
