#pragma once

#include "behaviors/live/operator_tracker.h"
#include "behaviors/live/session_log.h"
#include "study/run/run_study.h"

// What a live session takes from a study.

namespace crewfit {

/// The T-pose is taken at the member's starting position, or in front of their seat if they have one.
OperatorTracker::Avatar avatar_of(const StudyRun& run, std::size_t member);

/// The member is expected to work the controls of their hands' reach checks. The run must outlive the log.
SessionLog session_log_for(const StudyRun& run, std::size_t member);

/// A simulated operator's sensors, after this many seconds of T-pose. For a member with a seat they sit down and work
/// the first three controls that a hand's check reaches and does not already hold. Anyone else gets `demonstration`.
std::vector<SensorFrame> demonstration_for(const StudyRun& run, std::size_t member, double t_pose_seconds);

}  // namespace crewfit
