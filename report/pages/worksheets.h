#pragma once

#include "analysis/scores/appraisal.h"
#include "report/pages/page_parts.h"

// The completed worksheets of the assessment methods, as the values of worksheet.html. The report and the GUI show
// them.
namespace crewfit {

/// A table cell, coloured by the method's level.
Json level_cell(ScoreMethod method, double value, TableCell cell);

/// The worksheet of a method that scores a single instant.
Json instant_sheet(ScoreMethod method, const Situation& situation, const Scores& scores,
                   const ComfortTerms& comfort = {});

/// Lookup tables A, B and C of RULA or REBA, with the cells that gave the worse side's score marked.
Json lookup_grids(ScoreMethod method, const Scores& scores);

Json lifts_sheet(const World& world, std::span<const Lift> lifts, Units units);
Json exposure_sheet(const Exposure& exposure);
Json fatigue_sheet(const Fatigue& fatigue);
Json time_use_sheet(const World& world, std::size_t member, const Appraisal& appraisal, Units units);

}  // namespace crewfit
