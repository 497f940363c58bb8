#pragma once

#include "app/cli/commands.h"

// Helpers shared by the commands that take a study.

class QGuiApplication;

namespace crewfit {

/// Reads and runs the study, logging its warnings.
Result<std::shared_ptr<const StudyRun>> run_named_study(const Arguments& arguments);

Result<std::shared_ptr<const StudyRun>> run_and_warn(const Study& study, Assets& assets);

/// Sets the request's viewpoint and image size from --view and --size.
Status read_camera(const Arguments& arguments, const StudyRun& run, PictureRequest& request);

/// Checks that the extension of --out names a format that `export_run` can write.
Status check_export_name(const Arguments& arguments);
Status export_run(const std::shared_ptr<const StudyRun>& run, const Arguments& arguments);

Outcome outcome_of(const StudyRun& run);

/// Starts Qt so that it can paint text without a display.
std::unique_ptr<QGuiApplication> start_qt_for_pictures();

}  // namespace crewfit
