#include "report/pages/score_report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
#include "report/pages/templates.h"
#include "report/pages/worksheets.h"
#include "report/wording/score_wording.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

Curve curve_of(const Appraisal& appraisal, ScoreMethod method, std::string name) {
  Curve curve{std::move(name)};
  for (const Moment& moment : appraisal.moments)
    if (const std::optional<double> value = moment.value(method)) curve.points.emplace_back(moment.time, *value);
  return curve;
}

void add_worst_picture(Json& figures, const PicturedRun& design, std::size_t member, ScoreMethod method,
                       std::string_view caption) {
  const Moment* const worst = design.run.appraisals[member].worst(method);
  if (worst == nullptr) return;
  const bool moves = !design.run.world().crew[member].tasks.empty();
  figures.items.push_back(
      figure_values(design.make_picture({.member = member,
                                         .time = moves ? std::optional(worst->time) : std::nullopt,
                                         .width = 520,
                                         .height = 455,
                                         .score = method}),
                    fmt::format("{}{} {}{}", caption, method_title(method), value_text(method, *worst->value(method)),
                                moves ? fmt::format(", at {:.1f} s", worst->time) : "")));
}

Json figure_cell(const Appraisal& appraisal, ScoreMethod method) {
  const std::optional<double> value = appraisal.value(method);
  if (!value) return cell_values({.text = why_unscored(appraisal, method), .style = "quiet"});
  TableCell cell{.bold = value_text(method, *value)};
  if (method == ScoreMethod::time) return cell_values(cell);
  if (method == ScoreMethod::fatigue && *value == 100)
    cell = {.text = fmt::format("the {} gives out", spaced(loaded_joint_names[index_of(appraisal.fatigue->worst())]))};
  // The other methods' levels are only numeric ranges, which would repeat the value.
  if (method <= ScoreMethod::back || method == ScoreMethod::comfort)
    cell.text = fmt::format(": {}", level_text(method, *value));
  return level_cell(method, *value, cell);
}

Json sheet_at(ScoreMethod method, const Situation& situation, const Work& work, const ComfortTerms& comfort = {}) {
  const Scores scores = score(situation, work);
  Json sheet = instant_sheet(method, situation, scores, comfort);
  if (method <= ScoreMethod::reba) sheet.add("grids", lookup_grids(method, scores));
  return sheet;
}

/// A chart for each group of joints, of the angles whose names hold these words.
Json angles_sheet(const Appraisal& appraisal) {
  constexpr std::size_t most_points = 1500;
  constexpr auto groups =
      std::to_array<std::string_view>({"trunk_", "neck_", "_shoulder_", "_elbow_", "_wrist_", "_hip_", "_knee_"});
  const std::size_t stride = 1 + appraisal.moments.size() / most_points;
  const auto chart_of = [&](std::string_view group) {
    std::vector<Curve> curves;
    for (std::size_t angle = 0; angle < logged_angle_names.size(); ++angle) {
      if (logged_angle_names[angle].find(group) == std::string_view::npos) continue;
      Curve& curve = curves.emplace_back(Curve{spaced(logged_angle_names[angle])});
      for (std::size_t i = 0; i < appraisal.moments.size(); i += stride)
        if (const Moment& moment = appraisal.moments[i]; !std::isnan(moment.angles[angle]))
          curve.points.emplace_back(moment.time, moment.angles[angle]);
    }
    return curves_chart(curves, "Degrees", {});
  };
  return Json::object({{"angle_charts", Json::array_of(groups, chart_of)}});
}

Json folded_sheets(const StudyRun& run, std::size_t member, Units units) {
  const World& world = run.world();
  const Member& who = world.crew[member];
  const Appraisal& appraisal = run.appraisals[member];
  const Observer observer(world, run.timeline, member);
  const bool is_open = is_scored_on_request(run, member);
  Json sheets = Json::array();
  const auto add = [&](const std::string& summary, bool starts_open, Json sheet) {
    sheet.add("summary", summary);
    sheet.add("is_open", starts_open);
    sheets.items.push_back(std::move(sheet));
  };
  for (const ScoreMethod method : instant_methods) {
    const Moment* const worst = appraisal.worst(method);
    const bool repeats = method == ScoreMethod::endurance ||
                         (method == ScoreMethod::strength && worst == appraisal.worst(ScoreMethod::back));
    if (worst == nullptr || repeats) continue;
    add(fmt::format("{}{}", method_title(method),
                    who.tasks.empty() ? "" : fmt::format(", at its worst: {:.1f} s", worst->time)),
        is_open, sheet_at(method, observer.at(worst->time), who.work));
  }
  if (!appraisal.lifts.empty()) add("NIOSH lifting equation", is_open, lifts_sheet(world, appraisal.lifts, units));
  if (appraisal.fatigue) add("Fatigue", is_open, fatigue_sheet(*appraisal.fatigue));
  const bool is_captured = !run.timeline.rows[member].plays.empty();
  if (appraisal.exposure.seconds() > 0)
    add("Share of time in each posture", is_captured, exposure_sheet(appraisal.exposure));
  if (is_captured && appraisal.value(ScoreMethod::rula))
    add("Joint angles through time", true, angles_sheet(appraisal));
  if (!who.tasks.empty()) add("Time and travel", is_open, time_use_sheet(world, member, appraisal, units));
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    const bool has_own_sheet =
        check.score.reaches || check.holding || check.task || check.score.comfort != ComfortTerms{};
    if (check.member == member && has_own_sheet && result.reading && result.reading->value &&
        std::ranges::count(instant_methods, *check.kind->method) > 0)
      add("The check “" + check.name + "”", true,
          sheet_at(*check.kind->method, situation_checked(run, i), who.work, check.score.comfort));
  }
  return sheets;
}

/// The indices, in each run, of the members who appear in both.
std::vector<std::pair<std::size_t, std::size_t>> common_members(const StudyRun& before, const StudyRun& after) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  const std::vector<Member>& crew = before.world().crew;
  for (std::size_t i = 0; i < after.world().crew.size(); ++i)
    if (const Member* const same = find_named(crew, after.world().crew[i].name))
      pairs.emplace_back(static_cast<std::size_t>(same - crew.data()), i);
  return pairs;
}

bool did_all(const StudyRun& run, std::size_t member) {
  return std::ranges::none_of(run.timeline.rows[member].outcomes,
                              [](const TaskOutcome& one) { return one.failure.has_value(); });
}

/// The values of undone.html, or null if the member did every task.
Json undone_in(const StudyRun& run, std::size_t member) {
  return did_all(run, member) ? Json() : Json::object({{"design", run.compiled.title}});
}

Json change_cell(const Appraisal& before, const Appraisal& after, ScoreMethod method) {
  const std::optional<double> was = before.value(method);
  const std::optional<double> is = after.value(method);
  if (!was || !is) return "";
  if (value_text(method, *was) == value_text(method, *is)) return cell_values({.text = "the same", .style = "quiet"});
  const bool is_better = (*is > *was) == is_higher_better(method);
  return cell_values({.text = (is_better ? "better, " : "worse, ") + value_text(method, *is - *was, true),
                      .style = is_better ? "pass" : "fail"});
}

Json check_cell(const StudyRun& run, std::size_t member, const std::string& name, Units units) {
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    if (check.member != member || check.name != name) continue;
    const CheckResult& result = run.assessment.results[i];
    const std::string_view verdict = verdict_names[index_of(result.verdict)];
    return cell_values({.text = fmt::format("{}, {}", verdict, margin_text(result, units)),
                        .aside = requirement_text(check, units),
                        .style = verdict});
  }
  return cell_values({.text = "not checked", .style = "quiet"});
}

Json comparison_table(const StudyRun& before, const StudyRun& after, std::size_t was, std::size_t is, Units units) {
  const Appraisal& old = before.appraisals[was];
  const Appraisal& now = after.appraisals[is];
  const bool is_comparable = did_all(before, was) && did_all(after, is);
  std::vector<TableRow> rows;
  for (const ScoreMethod method : all_methods)
    if (old.value(method) || now.value(method))
      rows.push_back({method_title(method), figure_cell(old, method), figure_cell(now, method),
                      is_comparable ? change_cell(old, now, method) : Json("not comparable")});
  std::vector<std::string> names;
  for (const auto& [run, member] : {std::pair{&after, is}, {&before, was}})
    for (const Check& check : run->compiled.checks)
      if (check.member == member && std::ranges::count(names, check.name) == 0) names.push_back(check.name);
  for (const std::string& name : names)
    rows.push_back({"Check: " + name, check_cell(before, was, name, units), check_cell(after, is, name, units), ""});
  return table_values({"At its worst", "Before", "After", "Change"}, rows);
}

Json member_compared(const PicturedRun& before, const PicturedRun& after, std::size_t was, std::size_t is,
                     Units units) {
  const Appraisal& old = before.run.appraisals[was];
  const Appraisal& now = after.run.appraisals[is];
  const Member& who = after.run.world().crew[is];
  const Member& earlier = before.run.world().crew[was];
  Json figures = Json::array();
  add_worst_picture(figures, before, was, ScoreMethod::reba, "Before: ");
  add_worst_picture(figures, after, is, ScoreMethod::reba, "After: ");
  Json values = Json::object({{"name", who.name},
                              {"body", body_text(who, units)},
                              {"undone_before", undone_in(before.run, was)},
                              {"undone_after", undone_in(after.run, is)},
                              {"methods", comparison_table(before.run, after.run, was, is, units)},
                              {"figures", figures},
                              {"work", work_text(who.work)}});
  if (who.body->dimensions != earlier.body->dimensions) values.add("body_before", body_text(earlier, units));
  if (earlier.work != who.work) values.add("work_before", work_text(earlier.work));
  if (!who.tasks.empty())
    values.add("curves", curves_chart(std::array{curve_of(old, ScoreMethod::back, "before"),
                                                 curve_of(now, ScoreMethod::back, "after")},
                                      "Low-back compression, N", compression_limits.low));
  if (!old.lifts.empty() && !now.lifts.empty())
    values.add("lifting", Json::object({{"before", lifts_sheet(before.run.world(), old.lifts, units)},
                                        {"after", lifts_sheet(after.run.world(), now.lifts, units)}}));
  return values;
}

Json scores_in_full(const PicturedRun& design, std::size_t member) {
  const Appraisal& appraisal = design.run.appraisals[member];
  std::vector<TableRow> rows;
  rows.reserve(all_methods.size());
  for (const ScoreMethod method : all_methods) rows.push_back({method_title(method), figure_cell(appraisal, method)});
  Json figures = Json::array();
  for (const ScoreMethod method : {ScoreMethod::rula, ScoreMethod::strength, ScoreMethod::comfort})
    add_worst_picture(figures, design, member, method, "");
  Json values = Json::object({{"methods", table_values({}, rows)}, {"figures", in_pairs(figures.items)}});
  if (!design.run.world().crew[member].tasks.empty())
    values.add("curves",
               Json::array_of(std::array{curves_chart(std::array{curve_of(appraisal, ScoreMethod::rula, "RULA"),
                                                                 curve_of(appraisal, ScoreMethod::reba, "REBA")},
                                                      "Score", {}),
                                         curves_chart(std::array{curve_of(appraisal, ScoreMethod::back, "L5/S1")},
                                                      "Compression, N", compression_limits.low)},
                              [](const Json& chart) { return chart_figure_values(chart, ""); }));
  return values;
}

}  // namespace

Json scores_values(const StudyRun& run, std::size_t member, Units units, const PictureMaker& make_picture) {
  const Member& who = run.world().crew[member];
  const double seconds = run.appraisals[member].whole.seconds + who.work.held;
  return Json::object(
      {{"has_tasks", !who.tasks.empty()},
       {"undone", undone_in(run, member)},
       {"work", work_text(who.work)},
       {"long_cycle", seconds * who.work.per_minute > 60 ? fmt::format("{:.1f} s", seconds) : ""},
       {"in_full", is_scored_on_request(run, member) ? scores_in_full({run, make_picture}, member) : Json()},
       {"sheets", folded_sheets(run, member, units)}});
}

std::string format_comparison(const PicturedRun& before, const PicturedRun& after, Units units) {
  constexpr std::size_t most_members = 12;
  const auto verdict_values = [](std::string_view when, const StudyRun& run) {
    return Json::object({{"when", when},
                         {"title", run.compiled.title},
                         {"verdict", verdict_text(run)},
                         {"verdict_style", all_succeeded(run) ? "pass" : "fail"}});
  };
  const std::vector<std::pair<std::size_t, std::size_t>> pairs = common_members(before.run, after.run);
  Json members = Json::array();
  for (const auto& [was, is] : std::span(pairs).first(std::min(pairs.size(), most_members)))
    members.items.push_back(member_compared(before, after, was, is, units));
  return render_template(
      "comparison.html",
      Json::object(
          {{"title", fmt::format("{}, against {}", after.run.compiled.title, before.run.compiled.title)},
           {"verdicts", Json::array({verdict_values("Before", before.run), verdict_values("After", after.run)})},
           {"members", members},
           {"not_shown", pairs.size() > most_members ? Json(pairs.size() - most_members) : Json()}}));
}

std::string comparison_text(const StudyRun& before, const StudyRun& after) {
  std::string text;
  for (const auto& [was, is] : common_members(before, after)) {
    text += fmt::format("{}, against {}{}:\n", after.world().crew[is].name, before.compiled.title,
                        did_all(before, was) && did_all(after, is) ? "" : " (a task was not done)");
    for (const ScoreMethod method : all_methods) {
      const std::optional<double> old = before.appraisals[was].value(method);
      const std::optional<double> now = after.appraisals[is].value(method);
      if (old || now)
        text += fmt::format("  {:<22}{:>9} to {}\n", method_title(method), old ? value_text(method, *old) : "none",
                            now ? value_text(method, *now) : "none");
    }
  }
  return text;
}

}  // namespace crewfit
