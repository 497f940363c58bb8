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

}  // namespace crewfit
