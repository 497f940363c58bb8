#include "report/wording/fit_wording.h"

#include <fmt/format.h>

#include "analysis/checks/opening.h"
#include "kinematics/anthropometry/plausibility.h"
#include "report/wording/dimension_titles.h"
#include "report/wording/warning_text.h"
#include "report/wording/wording.h"
#include "study/fit/changes.h"

namespace crewfit {
namespace {

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string target_text(const PerSex<std::optional<double>>& target) {
  if (target[Sex::female] == target[Sex::male]) return fmt::format("{:g}%", 100 * *target[Sex::female]);
  std::vector<std::string> each;
  for (const Sex sex : both_sexes)
    if (target[sex]) each.push_back(fmt::format("{:g}% of {}", 100 * *target[sex], group_words[sex]));
  return fmt::to_string(fmt::join(each, " and "));
}

constexpr std::size_t most_named = 10;

std::string first_few(const std::vector<std::string>& names) {
  const std::size_t count = std::min(names.size(), most_named);
  return fmt::format(R"("{}"{})", fmt::join(std::span(names).first(count), R"(", ")"),
                     count < names.size() ? fmt::format(" and {} more", names.size() - count) : "");
}

void add_survey_warnings(const Roster::Source& source, std::vector<std::string>& warnings) {
  const std::string file = text_of(source.file.filename());
  if (!source.missing_columns.empty())
    warnings.push_back(fmt::format(
        "{} lacks {} of the {} dimensions. They are estimated, which makes people more alike than they are.", file,
        source.missing_columns.size(), dimension_count));
  if (!source.missing_columns.empty() && !source.unused_columns.empty())
    warnings.push_back(fmt::format(
        R"({} has columns that were not used: {}. If any is a measurement, try "crewfit inspect FILE --propose-map".)",
        file, first_few(source.unused_columns)));
  if (!source.repeated_ids.empty())
    warnings.push_back(fmt::format("{} has more than one row for {}. Each was taken as another person.", file,
                                   first_few(source.repeated_ids)));
  const std::vector<Error>& hidden = source.hidden_rows;
  for (const Error& row : std::span(hidden).first(std::min(hidden.size(), most_named)))
    warnings.push_back(Error{file, row.where, row.what}.message() + ".");
  if (hidden.size() > most_named)
    warnings.push_back(fmt::format("{} has {} more such lines.", file, hidden.size() - most_named));
}

/// Whether the target is missed only because untried and unsolved people count as failures.
bool is_missed_only_by_untried(const FitRun& run) {
  return !run.meets_target() && meets(run.findings.passing, run.target, &Share::share);
}

}  // namespace

double shown_percent(double share) { return std::floor(1000 * share + 1e-6) / 10; }

std::string percent_text(double share) {
  return share > 0 && share < 0.001 ? "<0.1%" : fmt::format("{:.1f}%", shown_percent(share));
}

std::string share_text(const Share& share) {
  if (share.people == 0) return "–";
  return fmt::format("{} ({:.1f} to {:.1f})", percent_text(share.share), 100 * share.interval.low,
                     100 * share.interval.high);
}

std::string sexes_text(const Shares& shares) {
  std::vector<std::string> each;
  for (const Sex sex : both_sexes)
    if (shares.of[sex].people > 0)
      each.push_back(fmt::format("{} of {}", percent_text(shares.of[sex].share), group_words[sex]));
  return each.empty() ? "nobody who was settled" : fmt::to_string(fmt::join(each, " and "));
}

std::string fit_verdict_text(const FitRun& run) {
  std::string shares = sexes_text(run.findings.passing) + " pass every check";
  const Share& fitting = run.findings.fitting.all;
  const std::string misfits =
      fitting.count == fitting.people
          ? ""
          : fmt::format("{} of {} do not fit. ", fitting.people - fitting.count, fitting.people);
  if (!run.has_target()) return misfits + shares;
  if (is_missed_only_by_untried(run)) shares += ", but those who were not tried or not settled count against it";
  return fmt::format("{}{} the target of {}: {}", misfits, run.meets_target() ? "Meets" : "Misses",
                     target_text(run.target), shares);
}

std::string trial_cause_text(const FitTrial& trial, std::size_t check, Cause cause, PartId part) {
  const CheckKind* const kind = trial.checks[check].kind;
  if (trial.checks[check].is_fit && cause == Cause::over_limit) return "the eyes cannot come to the design eye point";
  if (trial.checks[check].is_fit && cause == Cause::too_far) return "a hand or foot cannot be on its control";
  if (trial.checks[check].is_fit && cause != Cause::gave_up)
    return cause == Cause::blocked ? "no room: the body is in " + trial.world.name_of(part) : "nothing to stand on";
  if (kind->method && cause < Cause::gave_up) return "a limb cannot be held on its control";
  if (trial.checks[check].seeing && cause == Cause::blocked)
    return "the reach or the view is blocked by " + trial.world.name_of(part);
  if (cause == Cause::blocked) return fmt::format("{} {}", kind->blocked, trial.world.name_of(part));
  if (kind == &see_kind && cause == Cause::joint_limit) return "at too great an angle";
  if (cause == Cause::too_far && trial.checks[check].holding)
    return kind->has_target() && kind != &see_kind ? "too far, or a limb cannot be held on its control"
                                                   : "a limb cannot be held on its control";
  if (kind == &see_kind && cause == Cause::too_far) return "too near or too far to read";
  if (cause == Cause::over_limit) return std::string(kind->over_limit);
  return cause_text(trial.world, {.verdict = Verdict::fail, .cause = cause});
}

std::string stump_text(const DecisionStump& stump, Units units) {
  return fmt::format("{} {} {}: {:.0f}% of those who fail, {:.0f}% of those who pass",
                     dimension_titles[stump.dimension], stump.small_fail ? "under" : "over",
                     format_dimension(stump.dimension, stump.cut, units), 100 * stump.failures_caught,
                     100 * stump.passes_caught);
}

std::string person_text(const Participant& person, Units units) {
  std::string text = fmt::format("{} {}", person.sex == Sex::female ? "woman" : "man", person.id);
  for (const std::size_t dimension : {Dimension("stature").index, Dimension("weightkg").index})
    if (person.dimensions.knows(dimension))
      text += ", " + format_dimension(dimension, person.dimensions.values[dimension], units);
  return text;
}

std::vector<std::string> opening_lines(const FitRun& run, Units units) {
  const std::string share =
      run.has_target() ? target_text(run.target) : fmt::format("{:g}%", 100 * usual_opening_share);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < run.trial.checks.size(); ++i) {
    const Check& check = run.trial.checks[i];
    if (!check.terms.as<OpeningTerms>().opening) continue;
    const std::optional<Vec2> least = least_opening(run, i);
    lines.push_back(
        least ? fmt::format("For {} to do “{}”, the least opening is {} wide and {} high.", share, check.name,
                            format_length(least->x(), units), format_length(least->y(), units))
              : fmt::format("Fewer than {} do “{}” through the opening as it is, so no least opening is given.", share,
                            check.name));
  }
  return lines;
}

std::vector<std::string> fit_warnings(const FitRun& run) {
  const Findings& findings = run.findings;
  const Roster& roster = run.roster;
  std::vector<std::string> warnings;
  if (const std::size_t count = findings.passing.all.unsettled; count > 0)
    warnings.push_back(
        fmt::format("The solver could not settle {}. They are left out of the shares, and count against a target.",
                    counted(count, "person", "people")));
  for (const Sex sex : both_sexes) {
    const Share& share = findings.passing.of[sex];
    if (run.target[sex] && share.people + share.unsettled == 0)
      warnings.push_back(fmt::format("No {} were tried, so their target is not met.", group_words[sex]));
    else if (run.target[sex] && share.interval.contains(*run.target[sex]))
      warnings.push_back(fmt::format(
          "The target for {} lies within the confidence interval: other people could give the other verdict.",
          group_words[sex]));
  }
  if (!roster.refused.empty())
    warnings.push_back(fmt::format("{} could not be tried. Such rows count against a target.",
                                   counted(roster.refused.size(), "survey row", "survey rows")));
  if (!roster.estimated.empty())
    warnings.push_back(fmt::format("{} tried with missing values estimated.",
                                   counted(roster.estimated.size(), "survey row was", "survey rows were")));
  if (roster.children > 0) warnings.push_back(children_text(roster.children) + ": Crewfit builds only adults.");
  if (roster.extrapolated > 0)
    warnings.push_back(
        fmt::format("{} heavier, shorter or taller than anyone in ANSUR II, so the body's shape is extrapolated.",
                    counted(roster.extrapolated, "person is", "people are")));
  for (const Roster::Source& source : roster.sources) add_survey_warnings(source, warnings);
  if (run.baseline && !run.baseline->comparison.unmatched.empty())
    warnings.push_back(
        fmt::format("The two designs are not held to the same checks, so a gain may be no improvement: {}.",
                    fmt::join(run.baseline->comparison.unmatched, ", ")));
  for (const Error& warning : run.compiled.warnings) warnings.push_back(warning_text(warning));
  return warnings;
}

}  // namespace crewfit
