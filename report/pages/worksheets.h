#pragma once

#include "analysis/scores/appraisal.h"

// The completed worksheets of the assessment methods, in HTML that is simple enough for the GUI to show too.
namespace crewfit {

/// A table cell, coloured by the method's level.
std::string level_cell(ScoreMethod method, double value, const std::string& text);

/// The worksheet of a method that scores a single instant.
std::string worksheet_html(ScoreMethod method, const Situation& situation, const Scores& scores,
                           const ComfortTerms& comfort = {});

/// Lookup tables A, B and C of RULA or REBA, with the cells that gave the worse side's score marked.
std::string lookup_tables_html(ScoreMethod method, const Scores& scores);

std::string lifts_html(const World& world, std::span<const Lift> lifts, Units units);
std::string fatigue_html(const Fatigue& fatigue);
std::string time_use_html(const World& world, std::size_t member, const Appraisal& appraisal, Units units);

}  // namespace crewfit
