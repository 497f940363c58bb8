#pragma once

#include "study/run/run_study.h"

// Text for the ergonomic assessment methods, shared by the report, the GUI and the command line.
namespace crewfit {

inline constexpr std::array all_methods{
    CheckKind::rula,     CheckKind::reba,      CheckKind::owas,    CheckKind::niosh,   CheckKind::back,
    CheckKind::strength, CheckKind::endurance, CheckKind::fatigue, CheckKind::comfort, CheckKind::time};

/// "RULA", "Low-back compression".
std::string_view method_title(CheckKind method);

/// "5", "2,850 N", "82%". With `is_change`, it has its sign.
std::string value_text(CheckKind method, double value, bool is_change = false);

/// The method's action level for a value: "change soon".
std::string_view level_text(CheckKind method, double value);

/// The method's four action levels, from green to red.
const std::array<std::string_view, 4>& level_names(CheckKind method);

/// "RULA at most 4".
std::string score_requirement_text(const Check& check);

/// "RULA 6, right side, at 2.4 s", or why there is no number.
std::string reading_text(const CheckResult& result);

/// The work parameters that the methods use, with the defaults marked.
std::string work_text(const Work& work);

/// Why a member has no score by this method.
std::string why_unscored(const Appraisal& appraisal, CheckKind method);

/// A member's worst score by each method, on one line.
std::string scores_line(const Appraisal& appraisal);

/// Whether the study asks about this member's scores, by a check or by describing their work.
bool is_scored_on_request(const StudyRun& run, std::size_t member);

/// Green, yellow, orange and red; grey below zero.
Colour severity_colour(double severity);

}  // namespace crewfit
