#pragma once

#include "analysis/fit/shares.h"

namespace crewfit {

/// A design variable: a change of so many metres, which either translates things or extends a seat's travel.
struct Remedy {
  Range range;        ///< The bounds on the amount, which include zero.
  double cost = 1.0;  ///< The cost per metre, relative to the other remedies.

  /// For a translation: what moves, and the world direction.
  std::vector<PartId> parts;
  std::vector<std::string> sites;
  bool moves_sitter = false;
  Vec3 direction = Vec3::Zero();
  /// For more travel: which setting's range is extended, and at which end.
  std::optional<Eigen::Index> setting;
  bool is_upper_end = true;
};

struct Proposal {
  std::vector<double> amounts;  ///< Metres, rounded to millimetres.
  bool is_enough = false;       ///< Predicted to meet the target. Otherwise it is the best that was found.
};

/// The cheapest amounts predicted to meet the target, with everyone free to move their seat again, by a greedy
/// coordinate search. The linear models come from a trial made with the amounts `made`, so only another trial is proof.
/// `cushion` is an extra margin, in metres, that people must have.
Proposal propose(const FitTrial& trial, std::span<const Participant> people, std::span<const Remedy> remedies,
                 const std::vector<double>& made, const PerSex<std::optional<double>>& target, double cushion);

double cost_of(std::span<const Remedy> remedies, const std::vector<double>& amounts);

}  // namespace crewfit
