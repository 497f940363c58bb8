#pragma once

#include "analysis/fit/fit_trial.h"
#include "study/assets/assets.h"

namespace crewfit {

/// The participants of a fit trial, with notes on the survey rows that were rejected or incomplete.
struct Roster {
  struct Source {
    Reference name;
    Path file;
    std::size_t end = 0;                       ///< One past its last person in `people`.
    std::vector<std::size_t> missing_columns;  ///< Dimensions that it lacks, which are estimated for everyone.
    std::vector<std::string> unused_columns;
    std::vector<Error> hidden_rows;
    std::vector<std::string> repeated_ids;
  };
  struct Note {
    std::string file;
    int line = 0;
    std::string id;
    std::optional<Sex> sex;
    std::string reason;
  };

  std::vector<Participant> people;
  std::vector<Source> sources;   ///< None for a synthetic sample.
  std::vector<Note> refused;     ///< Rows that were not tried.
  std::vector<Note> estimated;   ///< Rows that were tried with some values estimated.
  std::size_t filtered = 0;      ///< People whom the filters left out.
  std::size_t children = 0;      ///< Children, who are left out and not counted in any share.
  std::size_t extrapolated = 0;  ///< People tried who lie outside the range of ANSUR II.
  std::string population;        ///< The title of the population that a sample is drawn from.

  /// The share of one sex's survey rows that could be tried. A rejected row with no sex counts against both.
  double share_tried(Sex sex) const;
};

/// Reads the surveys of `fit`. If there are none, samples `population`, or the built-in one if that is null.
Result<Roster> make_roster(const Study& study, const FitSpec& fit, const Population* population, const Assets& assets);

/// Stature, weight and the cockpit dimensions.
std::vector<std::size_t> main_dimensions();

/// A `BodySpec` that names one person of the roster.
BodySpec body_spec_of(const Roster& roster, const FitSpec& fit, std::size_t person);

}  // namespace crewfit
