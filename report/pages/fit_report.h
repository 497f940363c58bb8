#pragma once

#include "core/io/json.h"
#include "report/pages/report.h"
#include "report/results/fit_tables.h"

namespace crewfit {

/// Gives a picture of one person's run as a `data:` URL.
using CasePictureMaker =
    std::function<Result<std::string>(const std::shared_ptr<const StudyRun>&, const PictureRequest&)>;

/// The values of fit_report.html, from which both the page and the PDF are made.
Json fit_report_values(const FitRun& run, Units units, std::span<const Checksum> inputs,
                       const CasePictureMaker& make_picture);

/// Reruns one check for one person of the trial, at the seat position that the trial found for them.
StudyRun run_of(const FitRun& run, std::size_t person, std::size_t check);

/// The two measured dimensions that best separate those who pass from those who fail.
std::array<std::size_t, 2> discriminating_dimensions(const FitRun& run);

/// Converts a dimension for display, to millimetres or kilograms, or to inches or pounds.
double shown_value(std::size_t dimension, double value, Units units);
std::string axis_title(std::size_t dimension, Units units);

}  // namespace crewfit
