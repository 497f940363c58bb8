#pragma once

#include "analysis/scores/appraisal.h"

// Each method's sheet, filled in, as HTML that is plain enough for the window too.
namespace crewfit {

/// A table cell, coloured by the method's level.
std::string level_cell(CheckKind method, double value, const std::string& text);

/// For a method that rates an instant.
std::string worksheet_html(CheckKind method, const Situation& situation, const Scores& scores,
                           const ComfortTerms& comfort = {});

/// The three tables of RULA or REBA, with the cells marked that gave the worse side's score.
std::string look_ups_html(CheckKind method, const Scores& scores);

std::string lifts_html(const World& world, std::span<const Lift> lifts, Units units);
std::string tiring_html(const Tiring& tiring);
std::string time_use_html(const World& world, std::size_t member, const Appraisal& appraisal, Units units);

}  // namespace crewfit
