#pragma once

#include "analysis/fit/shares.h"

namespace crewfit {

/// One value of a design variable.
struct DesignValue {
  double amount = 0.0;        ///< Metres along a direction, which may be negative, over a surface, or of seat travel.
  Vec3 shift = Vec3::Zero();  ///< In the world frame. Seat travel has its amount in x.

  bool operator==(const DesignValue&) const = default;
};

/// A value for each of some remedies. Zeros are the design as it stands.
using Design = std::vector<DesignValue>;

/// A design variable, which either translates things or extends a seat's travel.
struct Remedy {
  double cost = 1.0;                ///< The cost per metre, relative to the other remedies.
  std::vector<DesignValue> values;  ///< Those that it may take.

  /// For a translation: what moves.
  std::vector<PartId> parts;
  std::vector<std::string> sites;
  bool moves_sitter = false;
  bool is_kept_in_sight = false;  ///< No value hides its sites, so the edges that could are no constraint.
  /// For more travel: which setting's range is extended, and at which end.
  std::optional<Eigen::Index> setting;
  bool is_upper_end = true;
};

inline double cost_of(std::span<const Remedy> remedies, const Design& design) {
  double cost = 0.0;
  for (std::size_t i = 0; i < remedies.size(); ++i) cost += std::abs(design[i].amount) * remedies[i].cost;
  return cost;
}

}  // namespace crewfit
