#pragma once

#include "study/compile/compile_body.h"

namespace crewfit {

struct DimensionRow {
  std::size_t dimension = 0;
  double value = 0.0;
  double percentile = 0.0;  ///< Among people of the same sex.
  bool was_given = false;   ///< If false, it is estimated from the given dimensions.
  std::optional<double> on_manikin;
};

/// All dimensions: the given ones, then the others that can be measured on the manikin, then the rest.
std::vector<DimensionRow> dimension_rows(const CompiledBody& body);

std::string format_body_text(const CompiledBody& body, Units units);
std::string format_body_json(const CompiledBody& body);

/// A survey CSV that Crewfit can read back, in millimetres and kilograms, with subjects numbered from 1.
std::string format_people(std::span<const Subject> people);

}  // namespace crewfit
