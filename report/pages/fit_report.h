#pragma once

#include "report/pages/report.h"
#include "report/results/fit_tables.h"

namespace crewfit {

/// Gives a picture of one person's run as a `data:` URL.
using CasePictureMaker =
    std::function<Result<std::string>(const std::shared_ptr<const StudyRun>&, const PictureRequest&)>;

/// One HTML file that needs nothing else. It is laid out with tables alone, so that it can be set as pages too.
std::string format_fit_report(const FitRun& run, Units units, std::span<const Checksum> inputs,
                              const CasePictureMaker& make_picture);

/// The checks of one person of the trial, with the seat where they put it.
StudyRun run_of(const FitRun& run, std::size_t person);

/// The two measured dimensions that best part those who pass from those who fail.
std::array<std::size_t, 2> telling_dimensions(const FitRun& run);

/// In millimetres and kilograms, or inches and pounds.
double shown_value(std::size_t dimension, double value, Units units);
std::string axis_title(std::size_t dimension, Units units);

}  // namespace crewfit
