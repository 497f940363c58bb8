#pragma once

#include "app/render/draw_list.h"
#include "app/render/staging/showing.h"
#include "study/run/run_study.h"

// What is written over a picture of a run.
namespace crewfit {

/// Targets, overlaps and controls, for the members whose results are marked.
void add_markers(const StudyRun& run, const Showing& showing, const std::vector<std::size_t>& marked, DrawList& list);

/// But for those of someone who is not shown.
void add_measures(const StudyRun& run, Units units, const std::vector<std::size_t>& shown, DrawList& list);

/// How far the target is beyond reach or within it, or how deep the body is in what blocks it.
std::optional<DrawList::DimensionLine> margin_line(const StudyRun& run, std::size_t check, Units units);

/// That line for a reach, the gap for a clearance, and the line of sight for vision.
void add_margin(const StudyRun& run, std::size_t check, Units units, DrawList& list);

}  // namespace crewfit
