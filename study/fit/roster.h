#pragma once

#include "analysis/fit/fit_trial.h"
#include "study/assets/assets.h"

namespace crewfit {

/// Everyone who is to be tried, and what was wrong with the rows of their surveys.
struct Roster {
  struct Source {
    Reference name;
    Path file;
    std::size_t end = 0;                       ///< Of its people in the list.
    std::vector<std::size_t> missing_columns;  ///< These dimensions are estimated for all of them.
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
  std::vector<Note> estimated;   ///< Rows that were, with some values estimated.
  std::size_t filtered = 0;      ///< People whom the filters left out.
  std::size_t children = 0;      ///< They are left out, and count for nothing.
  std::size_t extrapolated = 0;  ///< People who were tried, but are beyond all of ANSUR II.
  std::string population;        ///< That a sample is drawn from.
};

/// A sample is drawn from `population`, or without one from that which ships.
Result<Roster> make_roster(const Study& study, const FitSpec& fit, const Population* population, const Assets& assets);

/// One of them, as a study would name them.
BodySpec body_spec_of(const Roster& roster, const FitSpec& fit, std::size_t person);

}  // namespace crewfit
