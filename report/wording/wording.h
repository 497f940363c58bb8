#pragma once

#include "analysis/fit/findings.h"
#include "core/base/text.h"
#include "study/run/failure_text.h"
#include "study/run/run_study.h"

// Text for results, shared by the report, the GUI and the command line.

namespace crewfit {

/// "+38 mm", "-5 mm", or a dash if unsolved. A failure never rounds to zero.
std::string margin_text(const CheckResult& result, Units units = Units::millimetres);

/// "too far", "forearm blocked by cabin/Yoke"; empty for a pass.
std::string cause_text(const World& world, const CheckResult& result);

/// The same, followed by the control's position in its travel.
std::string cause_text(const World& world, const CheckResult& result, Units units);

/// "reach cabin.throttle with the right hand", "sit on stool".
std::string task_text(const World& world, const Task& task);

/// "sit on chair: 2.0 to 5.4 s", or why it failed.
std::string outcome_text(const StudyRun& run, std::size_t member, std::size_t task, Units units);

/// A task's chosen grasp, the reasons for it and the rejected options, a line each. For a capture, its alterations.
std::vector<std::string> reasoning_lines(const StudyRun& run, std::size_t member, std::size_t task, Units units);

/// "head 32 mm into cabin/Roof".
std::string overlap_text(const World& world, const Overlap& overlap, Units units);

/// "woman, 5th percentile, 1525 mm, 57 kg".
std::string body_text(const Member& member, Units units);

/// "seat 60 mm forward, 20 mm up", or "standing".
std::string seat_text(const Layout& layout, const Member& member, const Figure& figure, Units units);

/// "82 mm", "touching", or a dash if there is nothing to measure.
std::string measure_text(const std::optional<Segment>& line, Units units);

/// What is wrong with the posture that the study gives a member: pins that are missed, and overlaps.
std::vector<std::string> posing_faults(const StudyRun& run, std::size_t member, Units units);

/// "37 of 40 checks passed, 3 failed".
std::string verdict_text(const StudyRun& run);

/// "right hand, pinch", "sight", "head clear by 50 mm".
std::string requirement_text(const Check& check, Units units);

/// How a vision check's target is seen, or what a clearance comes nearest to.
std::string detail_text(const World& world, const CheckResult& result, Units units);

/// The cause of a failure; for a pass, whether it is marginal and by what.
std::string remark_text(const World& world, const CheckResult& result, Units units);

/// "head 32 mm into cabin/Roof", "nothing to stand on".
std::string misfit_text(const World& world, const BodyFit& fit, Units units);

}  // namespace crewfit
