#pragma once

#include "study/fit/fit_run.h"
#include "study/fit/sweep.h"

namespace crewfit {

/// What one design gives a crew member, or in a trial the women, the men or all.
struct SweepRow {
  std::string who;
  std::optional<double> pass;    ///< 1 or 0 for a member, and empty if unsolved. For a group, the share who pass.
  Json checks = Json::object();  ///< By name: a member's margin or null, or the share of a group who pass it.
  std::string fails;             ///< The checks and tasks that fail, in words.
};

struct DesignResult {
  std::vector<SweepRow> rows;
  std::string error;  ///< Why it could not be run. It then has no rows.
  std::vector<std::string> warnings;

  /// The share of the crew who pass, or the lesser of the sexes' shares. Empty if there is nobody.
  std::optional<double> share(bool is_of_population) const;
};

struct SweepResults {
  std::vector<DesignResult> designs;
  std::size_t resumed = 0;  ///< How many an unfinished sweep had already done.

  std::vector<std::string> check_names() const;
  std::vector<std::string> warnings() const;
};

/// `last` is the trial of the design before, from which all that a move leaves alone is taken. It is then this one's.
DesignResult run_design(const Result<Study>& study, Assets& assets, bool tries_population, std::optional<FitRun>& last,
                        const Progress* progress = nullptr);
Json design_json(const DesignResult& design);

/// Runs every design, and keeps each result in the folder `unfinished` as it comes. One that is there already is not
/// run again, if its study, the files that it names and the program's `version` are unchanged.
Result<SweepResults> run_sweep(const Sweep& sweep, Assets& assets, const Path& unfinished, std::string_view version,
                               Progress* progress = nullptr);

/// As CSV, with a row for each design and member or group.
std::string format_sweep_table(const Sweep& sweep, const SweepResults& results);
std::string format_sweep_results(const Sweep& sweep, const SweepResults& results);

}  // namespace crewfit
