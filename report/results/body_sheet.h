#pragma once

#include "study/compile/compile_body.h"

namespace crewfit {

struct DimensionRow {
  std::size_t dimension = 0;
  double value = 0.0;
  double percentile = 0.0;  ///< Among their own sex.
  bool was_given = false;   ///< Otherwise it is estimated from those that were.
  std::optional<double> on_manikin;
};

/// Those that were given, then the others that are measured on the manikin, then the rest.
std::vector<DimensionRow> dimension_rows(const CompiledBody& body);

std::string format_body_text(const CompiledBody& body, Units units);
std::string format_body_json(const CompiledBody& body);

/// As a survey file that Crewfit reads back: millimetres and kilograms, with subjects numbered from 1.
std::string format_people(std::span<const Subject> people);

}  // namespace crewfit
