#include "report/pages/score_report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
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

std::string worst_picture(const Design& design, std::size_t member, ScoreMethod method, std::string_view caption) {
  const Moment* const worst = design.run.appraisals[member].worst(method);
  if (worst == nullptr) return "";
  const bool moves = !design.run.world().crew[member].tasks.empty();
  return figure_html(design.make_picture({.member = member,
                                          .time = moves ? std::optional(worst->time) : std::nullopt,
                                          .width = 520,
                                          .height = 455,
                                          .score = method}),
                     fmt::format("{}{} {}{}", caption, method_title(method), value_text(method, *worst->value(method)),
                                 moves ? fmt::format(", at {:.1f} s", worst->time) : ""));
}

std::string figure_cell(const Appraisal& appraisal, ScoreMethod method) {
  const std::optional<double> value = appraisal.value(method);
  if (!value) return fmt::format(R"(<td class="quiet">{}</td>)", why_unscored(appraisal, method));
  const std::string figure = fmt::format("<b>{}</b>", value_text(method, *value));
  if (method == ScoreMethod::time) return "<td>" + figure + "</td>";
  if (method == ScoreMethod::fatigue && *value == 100)
    return level_cell(
        method, *value,
        fmt::format("the {} gives out", spaced(loaded_joint_names[index_of(appraisal.fatigue->worst())])));
  // The other methods' levels are only numeric ranges, which would repeat the value.
  const bool has_words = method <= ScoreMethod::back || method == ScoreMethod::comfort;
  return level_cell(method, *value, has_words ? fmt::format("{}: {}", figure, level_text(method, *value)) : figure);
}

std::string folded(std::string_view title, bool is_open, std::string_view content) {
  return fmt::format("<details{}><summary>{}</summary>{}</details>\n", is_open ? " open" : "", title, content);
}

std::string sheet_at(ScoreMethod method, const Situation& situation, const Work& work,
                     const ComfortTerms& comfort = {}) {
  const Scores scores = score(situation, work);
  const bool has_tables = method <= ScoreMethod::reba && !situation.is_lying;
  return worksheet_html(method, situation, scores, comfort) +
         (has_tables ? R"(<div class="grids">)" + lookup_tables_html(method, scores) + "</div>" : "");
}

std::string sheets_html(const StudyRun& run, std::size_t member, Units units) {
  const World& world = run.world();
  const Member& who = world.crew[member];
  const Appraisal& appraisal = run.appraisals[member];
  const Observer observer(world, run.timeline, member);
  const bool is_open = is_scored_on_request(run, member);
  std::string html;
  for (const ScoreMethod method : instant_methods) {
    const Moment* const worst = appraisal.worst(method);
    const bool repeats = method == ScoreMethod::endurance ||
                         (method == ScoreMethod::strength && worst == appraisal.worst(ScoreMethod::back));
    if (worst == nullptr || repeats) continue;
    html += folded(fmt::format("{}{}", method_title(method),
                               who.tasks.empty() ? "" : fmt::format(", at its worst: {:.1f} s", worst->time)),
                   is_open, sheet_at(method, observer.at(worst->time), who.work));
  }
  if (!appraisal.lifts.empty())
    html += folded("NIOSH lifting equation", is_open, lifts_html(world, appraisal.lifts, units));
  if (appraisal.fatigue) html += folded("Fatigue", is_open, fatigue_html(*appraisal.fatigue));
  if (!who.tasks.empty()) html += folded("Time and travel", is_open, time_use_html(world, member, appraisal, units));
  for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
    const Check& check = run.compiled.checks[i];
    const CheckResult& result = run.assessment.results[i];
    const bool has_own_sheet =
        check.score.reaches || check.holding || check.task || check.score.comfort != ComfortTerms{};
    if (check.member == member && has_own_sheet && result.reading && result.reading->value &&
        std::ranges::count(instant_methods, *check.kind->method) > 0)
      html += folded("The check “" + html_escaped(check.name) + "”", true,
                     sheet_at(*check.kind->method, situation_checked(run, i), who.work, check.score.comfort));
  }
  return html;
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

std::string undone_html(const StudyRun& run, std::size_t member) {
  return did_all(run, member)
             ? ""
             : fmt::format(
                   R"(<p class="fail">In {}, a task was not done, so these figures leave out some of the work.</p>)",
                   html_escaped(run.compiled.title));
}

std::string change_cell(const Appraisal& before, const Appraisal& after, ScoreMethod method) {
  const std::optional<double> was = before.value(method);
  const std::optional<double> is = after.value(method);
  if (!was || !is) return "<td></td>";
  if (value_text(method, *was) == value_text(method, *is)) return R"(<td class="quiet">the same</td>)";
  const bool is_better = (*is > *was) == is_higher_better(method);
  return fmt::format(R"(<td class="{}">{}, {}</td>)", is_better ? "pass" : "fail", is_better ? "better" : "worse",
                     value_text(method, *is - *was, true));
}

std::string checks_compared(const StudyRun& before, const StudyRun& after, std::size_t was, std::size_t is,
                            Units units) {
  const auto cell_in = [&](const StudyRun& run, std::size_t member, const std::string& name) -> std::string {
    for (std::size_t i = 0; i < run.compiled.checks.size(); ++i) {
      const Check& check = run.compiled.checks[i];
      const CheckResult& result = run.assessment.results[i];
      if (check.member == member && check.name == name)
        return fmt::format(R"(<td class="{0}">{0}, {1} <span class="quiet">({2})</span></td>)",
                           verdict_names[index_of(result.verdict)], margin_text(result, units),
                           requirement_text(check, units));
    }
    return R"(<td class="quiet">not checked</td>)";
  };
  std::vector<std::string> names;
  for (const auto& [run, member] : {std::pair{&after, is}, {&before, was}})
    for (const Check& check : run->compiled.checks)
      if (check.member == member && std::ranges::count(names, check.name) == 0) names.push_back(check.name);
  std::string rows;
  for (const std::string& name : names)
    rows += fmt::format("<tr><td>Check: {}</td>{}{}<td></td></tr>\n", html_escaped(name), cell_in(before, was, name),
                        cell_in(after, is, name));
  return rows;
}

std::string member_compared(const Design& before, const Design& after, std::size_t was, std::size_t is, Units units) {
  const Appraisal& old = before.run.appraisals[was];
  const Appraisal& now = after.run.appraisals[is];
  const Member& who = after.run.world().crew[is];
  const Member& earlier = before.run.world().crew[was];
  std::string html =
      fmt::format("<h2>{}</h2><p>{}.</p>{}{}", html_escaped(who.name), html_escaped(body_text(who, units)),
                  undone_html(before.run, was), undone_html(after.run, is));
  if (who.body->dimensions != earlier.body->dimensions)
    html += fmt::format(R"(<p class="marginal">Before, this was another body: {}.</p>)",
                        html_escaped(body_text(earlier, units)));
  html += "<table><tr><th>At its worst</th><th>Before</th><th>After</th><th>Change</th></tr>";
  for (const ScoreMethod method : all_methods)
    if (old.value(method) || now.value(method))
      html += fmt::format("<tr><td>{}</td>{}{}{}</tr>\n", method_title(method), figure_cell(old, method),
                          figure_cell(now, method),
                          did_all(before.run, was) && did_all(after.run, is) ? change_cell(old, now, method)
                                                                             : "<td>not comparable</td>");
  html += fmt::format(R"({}</table><div class="pictures wide">{}{}</div>)",
                      checks_compared(before.run, after.run, was, is, units),
                      worst_picture(before, was, ScoreMethod::reba, "Before: "),
                      worst_picture(after, is, ScoreMethod::reba, "After: "));
  if (!who.tasks.empty())
    html +=
        curves_chart(std::array{curve_of(old, ScoreMethod::back, "before"), curve_of(now, ScoreMethod::back, "after")},
                     "Low-back compression, N", compression_limits.low);
  if (!old.lifts.empty() && !now.lifts.empty())
    html +=
        fmt::format(R"(<div class="pictures wide"><div><h3>Before</h3>{}</div><div><h3>After</h3>{}</div></div>)",
                    lifts_html(before.run.world(), old.lifts, units), lifts_html(after.run.world(), now.lifts, units));
  if (earlier.work != who.work)
    html += fmt::format(R"(<p class="marginal">The work differs too. Before: {}</p>)", work_text(earlier.work));
  return html + fmt::format(R"(<p class="quiet">{}</p>)", work_text(who.work));
}

}  // namespace

std::string scores_html(const StudyRun& run, std::size_t member, Units units, const PictureMaker& make_picture) {
  const Member& who = run.world().crew[member];
  const Appraisal& appraisal = run.appraisals[member];
  std::string html = fmt::format(R"(<h3>Scores{}</h3>{}<p class="quiet">{}</p>)",
                                 who.tasks.empty() ? " of the posture" : ", at their worst", undone_html(run, member),
                                 work_text(who.work));
  const double seconds = appraisal.whole.seconds + who.work.held;
  if (seconds * who.work.per_minute > 60)
    html +=
        fmt::format(R"(<p class="marginal">A cycle takes {:.1f} s, so it cannot come round that often.</p>)", seconds);
  if (!is_scored_on_request(run, member))
    return html + "<p>" + scores_line(appraisal) + ".</p>" + sheets_html(run, member, units);
  html += "<table>";
  for (const ScoreMethod method : all_methods)
    html += fmt::format("<tr><td>{}</td>{}</tr>\n", method_title(method), figure_cell(appraisal, method));
  html += R"(</table><div class="pictures">)";
  for (const ScoreMethod method : {ScoreMethod::rula, ScoreMethod::strength, ScoreMethod::comfort})
    html += worst_picture({run, make_picture}, member, method, "");
  html += "</div>";
  if (!who.tasks.empty())
    html += curves_chart(std::array{curve_of(appraisal, ScoreMethod::rula, "RULA"),
                                    curve_of(appraisal, ScoreMethod::reba, "REBA")},
                         "Score", {}) +
            curves_chart(std::array{curve_of(appraisal, ScoreMethod::back, "L5/S1")}, "Compression, N",
                         compression_limits.low);
  return html + sheets_html(run, member, units);
}

std::string format_comparison(const Design& before, const Design& after, Units units) {
  constexpr std::size_t most_members = 12;
  std::string html = html_opening(fmt::format("{}, against {}", after.run.compiled.title, before.run.compiled.title));
  for (const auto& [word, run] : {std::pair{"Before", &before.run}, {"After", &after.run}})
    html += fmt::format(R"(<p class="verdict {}">{}, {}: {}</p>)", all_succeeded(*run) ? "pass" : "fail", word,
                        html_escaped(run->compiled.title), html_escaped(verdict_text(*run)));
  const std::vector<std::pair<std::size_t, std::size_t>> pairs = common_members(before.run, after.run);
  if (pairs.empty()) html += "<p>No crew member has the same name in both, so nobody is compared.</p>";
  for (const auto& [was, is] : std::span(pairs).first(std::min(pairs.size(), most_members)))
    html += member_compared(before, after, was, is, units);
  if (pairs.size() > most_members)
    html += fmt::format("<p>{} more members are not shown.</p>", pairs.size() - most_members);
  return html +
         R"(<p class="quiet">Unless it comes from a capture, every angle is inferred by the manikin or stated in the study. Loads are static. The methods follow public transcriptions, and no conformance to a standard is claimed.</p></body></html>)";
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
