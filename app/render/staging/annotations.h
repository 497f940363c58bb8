#pragma once

#include "app/render/draw_list.h"
#include "app/render/staging/view_options.h"
#include "study/run/run_study.h"

// The markers and dimension lines that are drawn over a picture of a run.
namespace crewfit {

/// Adds markers for the targets and overlaps of the `marked` members, and for unchecked controls.
void add_markers(const StudyRun& run, const ViewOptions& options, const std::vector<std::size_t>& marked,
                 DrawList& list);

/// Adds a dimension line for each measure, except those that end on a member who is not shown.
void add_measures(const StudyRun& run, Units units, const std::vector<std::size_t>& shown, DrawList& list);

/// The dimension line of a reach check's margin: how far the target is within reach, or how far short the limb falls.
std::optional<DrawList::DimensionLine> margin_line(const StudyRun& run, std::size_t check, Units units);

/// Adds the margin line for a reach, the gap for a clearance check, or the line of sight for a vision check.
void add_margin(const StudyRun& run, std::size_t check, Units units, DrawList& list);

}  // namespace crewfit
