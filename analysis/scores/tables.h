#pragma once

#include <initializer_list>
#include <vector>

#include "analysis/scores/score_terms.h"

namespace crewfit {

/// A published lookup table with any number of axes, each indexed from 1.
struct LookupTable {
  std::vector<int> sizes;
  std::vector<double> cells;  ///< The last axis runs fastest.

  /// The index into `cells`. A score past the end of an axis takes its last row, as the worksheets say.
  std::size_t place_of(std::span<const int> scores) const;
  double at(std::initializer_list<int> scores) const { return cells[place_of(scores)]; }
  int score(std::initializer_list<int> scores) const { return static_cast<int>(at(scores)); }
};

/// The methods' tables, from data/assessment, which documents each axis.
struct Tables {
  LookupTable rula_a, rula_b, rula_c, reba_a, reba_b, reba_c, owas;
  LookupTable lift_rates, frequency, coupling;
  EnumArray<ComfortSource, ComfortRanges, comfort_source_names.size()> comfort;
};

const Tables& tables();

}  // namespace crewfit
