#pragma once

#include "study/run/run_study.h"

namespace crewfit {

/// The text of results.json. The same study gives the same bytes.
std::string format_results(const StudyRun& run, const Volumes& volumes = {});

/// A length as it is written to files: in metres, to a tenth of a millimetre.
double stated_length(double metres);

/// A margin as it is written to files: rounded, with a vision check's converted to degrees.
double stated_margin(const CheckKind* kind, double margin);
/// That, or null where there is none.
Json margin_json(const Check& check, const CheckResult& result);

}  // namespace crewfit
