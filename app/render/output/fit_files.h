#pragma once

#include "app/render/output/offscreen_renderer.h"
#include "study/fit/fit_run.h"

namespace crewfit {

struct FitFiles {
  NamedFiles files;            ///< results.json is the last.
  std::optional<Error> error;  ///< Why the pictures could not be drawn.
};

/// Makes a fit trial's output files for `folder` in memory, so that a cancelled trial writes nothing.
Result<FitFiles> fit_files(const FitRun& run, const Path& folder, Units units, bool with_pdf,
                           OffscreenRenderer& renderer);

}  // namespace crewfit
