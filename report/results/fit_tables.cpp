#include "report/results/fit_tables.h"

#include <fmt/format.h>

#include "core/io/json.h"
#include "core/io/table.h"
#include "report/results/results.h"
#include "report/wording/fix_wording.h"

namespace crewfit {
namespace {

constexpr std::array<std::string_view, 3> pass_cells{"1", "0", ""};

std::string person_cells(const FitRun& run, std::size_t i) {
  const Participant& person = run.roster.people[i];
  return fmt::format("{},{},{}", csv_cell(person.id), sex_names[index_of(person.sex)],
                     pass_cells[index_of(run.trial.fittings[i].verdict)]);
}

std::string_view change_for(const Comparison& comparison, std::size_t person) {
  if (std::ranges::binary_search(comparison.rows[0].gained, person)) return "gained";
  return std::ranges::binary_search(comparison.rows[0].lost, person) ? "lost" : "";
}

Json share_json(const Share& share) {
  const auto figure = [&](double value) { return share.people == 0 ? Json() : Json(rounded(value, 6)); };
  return Json::object({{"people", share.people},
                       {"count", share.count},
                       {"unsolved", share.unsettled},
                       {"share", figure(share.share)},
                       {"low", figure(share.interval.low)},
                       {"high", figure(share.interval.high)}});
}

Json shares_json(const Shares& shares) {
  return Json::object({{"women", share_json(shares.of[Sex::female])},
                       {"men", share_json(shares.of[Sex::male])},
                       {"all", share_json(shares.all)}});
}

Json stump_json(const DecisionStump& stump) {
  return Json::object({{"dimension", dimension_names[stump.dimension]},
                       {stump.small_fail ? "under" : "over", rounded(stump.cut, 4)},
                       {"of_failures", rounded(stump.failures_caught, 3)},
                       {"of_passes", rounded(stump.passes_caught, 3)}});
}

Json finding_json(const FitRun& run, const CheckFinding& finding) {
  const Check& check = run.trial.checks[finding.check];
  Json out = Json::object({{"name", check.name},
                           {"kind", check.is_fit ? "fit" : check.kind->key},
                           {"pass", shares_json(finding.passing)},
                           {"fail", finding.failures},
                           {"alone", finding.alone},
                           {"marginal", finding.marginal}});
  if (finding.failures > 0) out.add("cause", cause_names[index_of(finding.cause)]);
  if (finding.part != no_part) out.add("part", run.trial.world.name_of(finding.part));
  if (finding.worst) {
    out.add("worst_subject", run.roster.people[*finding.worst].id);
    const CheckSummary& worst = run.trial.fittings[*finding.worst].summaries[finding.check];
    out.add("worst_margin", worst.has_margin ? Json(stated_margin(check.kind, worst.margin)) : Json());
  }
  if (const std::optional<Vec2> least = least_opening(run, finding.check))
    out.add("least_opening", Json::array_of(*least, [](double metres) { return rounded(metres, 4); }));
  out.add("dimensions", Json::array_of(finding.stumps, stump_json));
  return out;
}

Json comparison_json(const FitRun& run, const Comparison& comparison) {
  const auto subjects = [&](const std::vector<std::size_t>& people) {
    return Json::array_of(people, [&](std::size_t i) { return run.roster.people[i].id; });
  };
  const auto row_json = [&](const Comparison::Row& row) {
    return Json::object({{"name", row.check}, {"gained", subjects(row.gained)}, {"lost", subjects(row.lost)}});
  };
  return Json::object({{"before", shares_json(comparison.before)},
                       {"after", shares_json(comparison.after)},
                       {"gained", subjects(comparison.rows[0].gained)},
                       {"lost", subjects(comparison.rows[0].lost)},
                       {"checks", Json::array_of(std::span(comparison.rows).subspan(1), row_json)},
                       {"unmatched", Json::array_of(comparison.unmatched, std::identity{})}});
}

void add_design(Json& out, const FitRun& run, const TriedDesign& tried) {
  Json changes = Json::array();
  for (std::size_t i = 0; i < tried.design.size(); ++i) {
    const ChangeSpec& spec = run.study.fit.changes[i];
    Json& change =
        changes.items.emplace_back(Json::object({{"name", spec.name}, {"by", stated_length(tried.design[i].amount)}}));
    if (!spec.move.empty()) change.add("shift", Json::array_of(tried.design[i].shift, stated_length));
  }
  out.add("meets_target", tried.meets_target);
  out.add("unseen", shares_json(tried.held_out));
  out.add("cost", stated_length(tried.cost));
  out.add("changes", changes);
  out.add("bosses", Json::array_of(tried.bosses, [](const Boss& boss) {
            return Json::object({{"control", boss.control}, {"height", stated_length(boss.height)}});
          }));
  out.add("left_behind", Json::array_of(tried.left_behind, std::identity{}));
  out.add("side_effects", Json::array_of(tried.side_effects, std::identity{}));
}

Json fix_json(const FitRun& run) {
  Json out = comparison_json(run, run.fix->best().comparison);
  add_design(out, run, run.fix->best());
  out.add("stops", Json::array_of(run.fix->stops(run.trial), [&](const ChangeStop& stop) {
            return Json::object({{"change", run.study.fit.changes[stop.change].name},
                                 {"part", stop.part},
                                 {"amount", stop.amount ? Json(*stop.amount) : Json()}});
          }));
  Json curve = Json::array();
  for (std::size_t i = 0; i < run.fix->designs.size(); ++i) {
    Json& point =
        curve.items.emplace_back(Json::object({{"file", i == 0 ? Json() : Json(design_file_name(i))},
                                               {"after", shares_json(run.fix->designs[i].comparison.after)}}));
    add_design(point, run, run.fix->designs[i]);
  }
  out.add("curve", curve);
  return out;
}

void add_roster(Json& out, const Roster& roster) {
  const auto note_json = [](const Roster::Note& note) {
    return Json::object({{"file", note.file}, {"line", note.line}, {"subject", note.id}, {"reason", note.reason}});
  };
  out.add("filtered", roster.filtered);
  out.add("children", roster.children);
  out.add("extrapolated", roster.extrapolated);
  if (roster.sources.empty()) out.add("population", roster.population);
  out.add("refused_rows", Json::array_of(roster.refused, note_json));
  out.add("estimated_rows", Json::array_of(roster.estimated, note_json));
  out.add("surveys", Json::array_of(roster.sources, [](const Roster::Source& source) {
            return Json::object({{"file", text_of(source.file.filename())},
                                 {"estimated_columns", Json::array_of(source.missing_columns, [](std::size_t i) {
                                    return dimension_names[i];
                                  })}});
          }));
}

}  // namespace

std::optional<double> stated_margin(const Check& check, const CheckSummary& summary) {
  if (summary.verdict == Verdict::unsolved || !summary.has_margin) return std::nullopt;
  return stated_margin(check.kind, summary.margin);
}

std::string format_people(const FitRun& run) {
  const std::span<const Check> checks = std::span(run.trial.checks).first(run.trial.checks.size() - 1);
  std::string text = "subject,sex,pass";
  for (const Check& check : checks) text += "," + csv_cell(check.name);
  text += ",fits";
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    text += "\n" + person_cells(run, i);
    for (std::size_t k = 0; k < checks.size(); ++k) {
      const std::optional<double> margin = stated_margin(checks[k], run.trial.fittings[i].summaries[k]);
      text += margin ? fmt::format(",{}", *margin) : ",";
    }
    text += run.trial.fittings[i].fits() ? ",1" : ",0";
  }
  for (const Roster::Note& note : run.roster.refused)
    text += fmt::format("\n{},{},{}", csv_cell(note.id), note.sex ? sex_names[index_of(*note.sex)] : "",
                        std::string(checks.size() + 1, ','));
  return text + "\n";
}

std::string format_details(const FitRun& run) {
  const FitTrial& trial = run.trial;
  const std::vector<std::size_t> dimensions = main_dimensions();
  std::vector<Eigen::Index> settings{0, 1};
  std::string text = "subject,sex,pass,marginal,worst_check,cause,starts_inside,with_fix,against,seat_x,seat_z";
  for (const Adjuster& adjuster : trial.world.layout->adjusters) {
    if (adjuster.seat != trial.world.crew[trial.member].seat) continue;
    settings.push_back(2 + adjuster.slot);
    text += "," + csv_cell(adjuster.name);
  }
  for (const std::size_t dimension : dimensions) text += fmt::format(",{}", dimension_names[dimension]);
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    const Fitting& fitting = trial.fittings[i];
    const CheckSummary& worst = *std::ranges::min_element(
        fitting.summaries, {}, [](const CheckSummary& summary) { return summary.linear_margin.metres; });
    const auto check = static_cast<std::size_t>(&worst - fitting.summaries.data());
    text += fmt::format(
        "\n{},{:d},{},{},{},{},{}", person_cells(run, i), fitting.is_marginal(), csv_cell(trial.checks[check].name),
        worst.verdict == Verdict::pass ? "" : csv_cell(trial_cause_text(trial, check, worst.cause, worst.part)),
        csv_cell(trial.world.name_of(fitting.summaries.back().lost_hold ? no_part : fitting.summaries.back().part)),
        run.fix ? change_for(run.fix->best().comparison, i) : "",
        run.baseline ? change_for(run.baseline->comparison, i) : "");
    for (const Eigen::Index which : settings) text += fmt::format(",{}", rounded(fitting.setting[which], 4));
    const Dimensions& known = run.roster.people[i].dimensions;
    for (const std::size_t dimension : dimensions)
      text += known.knows(dimension) ? fmt::format(",{}", rounded(known.values[dimension], 4)) : ",";
  }
  return text + "\n";
}

std::string format_fit_results(const FitRun& run, std::span<const Checksum> inputs) {
  const Findings& findings = run.findings;
  Json out = Json::object({{"who", run.study.fit.who.text},
                           {"people", run.roster.people.size()},
                           {"unsolved", findings.passing.all.unsettled},
                           {"pass", shares_json(findings.passing)},
                           {"fits", shares_json(findings.fitting)},
                           {"marginal", shares_json(findings.marginal)}});
  if (run.has_target()) {
    Json target = Json::object({{"met", run.meets_target()}});
    for (const Sex sex : both_sexes)
      if (run.target[sex]) target.add(group_words[sex], rounded(*run.target[sex], 6));
    out.add("target", target);
  }
  Json with_error = Json::array();
  for (std::size_t i = 0; i < Findings::errors.size(); ++i)
    with_error.items.push_back(
        Json::object({{"error", Findings::errors[i]}, {"pass", shares_json(findings.with_error[i])}}));
  out.add("if_off", with_error);
  out.add("checks",
          Json::array_of(findings.checks, [&](const CheckFinding& finding) { return finding_json(run, finding); }));
  out.add("dimensions", Json::array_of(findings.stumps, stump_json));
  if (run.fix) out.add("fix", fix_json(run));
  if (run.baseline) out.add("against", comparison_json(run, run.baseline->comparison));
  add_roster(out, run.roster);
  out.add("warnings", Json::array_of(fit_warnings(run), std::identity{}));
  out.add("inputs", Json::array_of(inputs, [](const Checksum& input) {
            return Json::object({{"file", input.file}, {"sha256", input.sha256}});
          }));
  return format_json(out);
}

}  // namespace crewfit
