#pragma once

#include "analysis/fit/shares.h"

namespace crewfit {

/// One change that a design may be given, by so many metres.
struct Remedy {
  Range range;        ///< It holds zero.
  double cost = 1.0;  ///< For each metre, against the other changes.

  /// Either it moves these, along this direction in the world,
  std::vector<PartId> parts;
  std::vector<std::string> sites;
  bool moves_sitter = false;
  Vec3 direction = Vec3::Zero();
  /// or it moves one end of one setting's range outwards.
  std::optional<Eigen::Index> setting;
  bool is_upper_end = true;
};

struct Proposal {
  std::vector<double> amounts;  ///< In whole millimetres.
  bool is_enough = false;       ///< As far as the forecast goes. Otherwise it is the most that could be done.
};

/// The amounts of least cost that should meet the target, with everyone free to move their seat again. They are
/// forecast from how each margin changes, in a trial that was made with the amounts `made`: only another trial is
/// proof. `cushion` is a leeway that people must have besides.
Proposal propose(const FitTrial& trial, std::span<const Participant> people, std::span<const Remedy> remedies,
                 const std::vector<double>& made, const PerSex<std::optional<double>>& target, double cushion);

double cost_of(std::span<const Remedy> remedies, const std::vector<double>& amounts);

}  // namespace crewfit
