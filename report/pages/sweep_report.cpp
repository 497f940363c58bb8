#include "report/pages/sweep_report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
#include "report/pages/page_parts.h"
#include "report/pages/templates.h"
#include "report/wording/fit_wording.h"

namespace crewfit {
namespace {

std::string design_text(const Sweep& sweep, std::size_t design, std::size_t first_count) {
  std::vector<std::string> parts;
  parts.reserve(first_count);
  const std::vector<Json> values = sweep.values_of(design);
  for (std::size_t i = 0; i < first_count; ++i)
    parts.push_back(fmt::format("{} = {}", sweep.swept[i].name, value_text(values[i])));
  return fmt::to_string(fmt::join(parts, ", "));
}

/// From pale red through amber to pale green, so that the text on it stays dark.
Json share_cell(const std::optional<double>& share) {
  if (!share) return "–";
  const Vec3 colour = *share < 0.5 ? mix(Vec3(240, 160, 150), Vec3(250, 225, 150), 2 * *share)
                                   : mix(Vec3(250, 225, 150), Vec3(150, 215, 165), 2 * *share - 1);
  return cell_values({.text = percent_text(*share),
                      .colour = fmt::format("#{:02x}", fmt::join(Eigen::Vector3i(colour.cast<int>()), ""))});
}

/// Empty if anyone who has the check has no margin in it.
std::optional<double> least_margin_in(const DesignResult& design, const std::string& check) {
  std::optional<double> margin;
  for (const SweepRow& row : design.rows) {
    const Json* const own = row.checks.find(check);
    if (own == nullptr) continue;
    if (own->kind != Json::Kind::number) return std::nullopt;
    margin = std::min(margin.value_or(own->number), own->number);
  }
  return margin;
}

/// A chart of the share who pass, and for a crew one of each check's least margin. Empty unless one number is swept.
std::vector<Json> sweep_charts(const Sweep& sweep, const SweepResults& results) {
  constexpr std::size_t most_charts = 24;
  const SweptValue& swept = sweep.swept.front();
  if (sweep.swept.size() > 1 || swept.values.size() < 2 ||
      std::ranges::any_of(swept.values, [](const Json& value) { return value.kind != Json::Kind::number; }))
    return {};
  const auto curve_of = [&](const std::string& name, const auto& value_in) {
    Curve curve{name};
    for (std::size_t i = 0; i < results.designs.size(); ++i)
      if (const std::optional<double> value = value_in(results.designs[i]))
        curve.points.emplace_back(swept.values[i].number, *value);
    std::ranges::sort(curve.points, {}, [](const Vec2& point) { return point.x(); });
    return curve;
  };
  const auto per_cent_of = [&](std::string_view who) {
    return curve_of(std::string(who), [&](const DesignResult& design) -> std::optional<double> {
      const auto row = std::ranges::find(design.rows, who, &SweepRow::who);
      if (design.rows.empty() || (sweep.tries_population && row == design.rows.end())) return std::nullopt;
      return 100 * (sweep.tries_population ? row->pass : design.share(false)).value_or(0.0);
    });
  };
  const std::vector<Curve> shares =
      sweep.tries_population ? std::vector{per_cent_of("women"), per_cent_of("men")} : std::vector{per_cent_of("crew")};
  std::vector<Json> charts{line_chart(shares, swept.name, "Per cent who pass", {0, 100})};
  for (const std::string& name : results.check_names()) {
    if (sweep.tries_population || charts.size() > most_charts) break;
    const Curve least = curve_of(name, [&](const DesignResult& design) { return least_margin_in(design, name); });
    charts.push_back(line_chart({&least, 1}, swept.name, "The crew's least margin", {0, 0}));
  }
  return charts;
}

/// A map over the last two values, for each combination of the others.
std::vector<Json> sweep_maps(const Sweep& sweep, const SweepResults& results) {
  if (sweep.swept.size() < 2) return {};
  const SweptValue& down = sweep.swept[sweep.swept.size() - 2];
  const SweptValue& across = sweep.swept.back();
  TableRow headings{""};
  for (const Json& value : across.values) headings.emplace_back(value_text(value));
  std::vector<Json> maps;
  for (std::size_t design = 0; design < results.designs.size();) {
    const std::string others = design_text(sweep, design, sweep.swept.size() - 2);
    std::vector<TableRow> rows;
    for (const Json& value : down.values) {
      TableRow& row = rows.emplace_back(1, cell_values({.bold = value_text(value)}));
      while (row.size() < headings.size())
        row.push_back(share_cell(results.designs[design++].share(sweep.tries_population)));
    }
    maps.push_back(Json::object({{"others", others},
                                 {"down", down.name},
                                 {"across", across.name},
                                 {"map", table_values(headings, rows, "t" + std::string(across.values.size(), 'n'))}}));
  }
  return maps;
}

Json designs_table(const Sweep& sweep, const SweepResults& results) {
  TableRow headings;
  for (const SweptValue& swept : sweep.swept) headings.emplace_back(swept.name);
  headings.insert(headings.end(), {"Pass", "What fails"});
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < results.designs.size(); ++i) {
    const DesignResult& design = results.designs[i];
    TableRow& row = rows.emplace_back();
    for (const Json& value : sweep.values_of(i)) row.emplace_back(value_text(value));
    std::vector<std::string> remarks;
    for (const SweepRow& one : design.rows)
      if (one.pass != 1.0 && (!sweep.tries_population || one.who != "all"))
        remarks.push_back(fmt::format("{}: {}.", one.who, one.fails.empty() ? "unsolved" : one.fails));
    if (!design.error.empty()) remarks.push_back("Not run: " + design.error);
    row.insert(row.end(), {share_cell(design.share(sweep.tries_population)), fmt::to_string(fmt::join(remarks, " "))});
  }
  return table_values(headings, rows, std::string(sweep.swept.size(), 't') + "nt");
}

}  // namespace

std::string sweep_verdict_text(const Sweep& sweep, const SweepResults& results) {
  const auto share_of = [&](const DesignResult& design) { return design.share(sweep.tries_population); };
  const auto best = std::ranges::max_element(results.designs, {}, share_of);
  const std::optional<double> share = share_of(*best);
  if (!share) return "No design could be run, or it has no crew";
  if (*share == 0)
    return sweep.tries_population ? "No design lets both women and men pass" : "Nobody passes in any design";
  const auto as_good = std::ranges::count(results.designs, share, share_of);
  return fmt::format("At best {} of {} pass, in {} of {} designs. {} {}", percent_text(*share),
                     sweep.tries_population ? "each sex" : "the crew", as_good, results.designs.size(),
                     as_good > 1 ? "The first has" : "It has",
                     design_text(sweep, static_cast<std::size_t>(best - results.designs.begin()), sweep.swept.size()));
}

std::string format_sweep_report(const Sweep& sweep, const SweepResults& results) {
  return render_template("sweep_report.html", Json::object({{"title", sweep.title},
                                                            {"verdict", sweep_verdict_text(sweep, results)},
                                                            {"tries_population", sweep.tries_population},
                                                            {"charts", Json::array(sweep_charts(sweep, results))},
                                                            {"maps", Json::array(sweep_maps(sweep, results))},
                                                            {"designs", designs_table(sweep, results)},
                                                            {"warnings", lines_if_any(results.warnings())}}));
}

}  // namespace crewfit
