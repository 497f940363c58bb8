#pragma once

#include "analysis/design/linear_model.h"

namespace crewfit {

/// What the search for a layout works on. All of it is prediction, and only a trial is proof.
struct DesignProblem {
  std::span<const Remedy> remedies;
  /// Whether the design can be built, given that it could before this remedy's value changed.
  std::function<bool(const Design& design, std::size_t changed)> is_buildable;
  Design start;        ///< One that can be built.
  SettingRange range;  ///< The seat's, as it stands.
  std::span<const Participant> people;
  std::vector<LinearModel> models;  ///< For each of the people.
  PerSex<double> excluded{};        ///< The share of each sex that the target lets fail.
};

struct Proposal {
  Design design;
  double exclusion = 0.0;  ///< How many it leaves out, as a multiple of what the target allows.
};

/// The design that lets in the most people, and then the cheapest that was found for each of `exclusions` that can be
/// met. Those must be in rising order. `cushion` is a margin, in metres, that everyone who is let in must have.
///
/// Each person is a constraint on the design, and the most binding are discarded one by one (Campi and Garatti, 2011).
/// Between discards it minimises cost + penalty * (sum of squared violations) by block coordinate descent.
std::vector<Proposal> cost_curve(const DesignProblem& problem, std::span<const double> exclusions, double cushion,
                                 const Progress* progress = nullptr);

}  // namespace crewfit
