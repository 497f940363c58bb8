#pragma once

#include "study/keys/read_fields.h"

namespace crewfit {

constexpr std::size_t fit_sample_limit = 500'000;

FitSpec read_fit(const JsonReader& in);
Json fit_json(const FitSpec& fit);

/// Reads the files that are named, and adds their checks and targets to the study.
void read_requirements(const JsonReader& in, Study& study);

}  // namespace crewfit
