#include "report/pages/fit_report.h"

#include <fmt/format.h>

#include "kinematics/anthropometry/plausibility.h"
#include "report/pages/charts.h"
#include "report/wording/fit_wording.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

constexpr std::size_t most_cases_pictured = 6;
constexpr std::size_t most_rows_listed = 200;

constexpr std::string_view assumptions = R"(<h2>Assumptions</h2><ul>
<li>The result holds for the people who were tried. ANSUR describes US soldiers, not the public: they are younger and
fitter, and include few of the smallest, the largest or the disabled. Whatever a survey or a population did not
measure follows ANSUR II.</li>
<li>The intervals cover only the chance of who was sampled. They do not cover the model's error, for which the table of
margins that are off is the guide.</li>
<li>Nobody ducks or cranes to fit or to see. Only what the checks ask is judged.</li>
<li>Joint ranges are published means, from unverified transcriptions, and in part estimates. No reach, view or clearance
has been compared with people in a real cockpit, and no conformance to a standard is claimed.</li></ul>
)";

std::string sexes_counted(std::size_t women, std::size_t men) {
  std::vector<std::string> each;
  if (women > 0) each.push_back(fmt::format("{} {}", women, women == 1 ? "woman" : "women"));
  if (men > 0) each.push_back(fmt::format("{} {}", men, men == 1 ? "man" : "men"));
  return fmt::to_string(fmt::join(each, ", "));
}

class FitReportWriter {
 public:
  FitReportWriter(const FitRun& run, Units units, const CasePictureMaker& make_picture)
      : run_(run),
        trial_(run.trial),
        findings_(run.findings),
        member_(trial_.world.crew[trial_.member]),
        units_(units),
        make_picture_(make_picture) {}

  std::string write(std::span<const Checksum> inputs) {
    html_ = html_opening(fmt::format("{}: who fits as {}", run_.compiled.title, member_.name));
    write_verdict();
    if (run_.fix) write_fix();
    if (run_.baseline) {
      add("<h2>Against {}</h2>\n", html_escaped(run_.baseline->title));
      write_comparison(run_.baseline->comparison, "There", "Here");
    }
    write_why();
    write_people();
    write_cases();
    write_method();
    html_ += assumptions;
    write_inputs(inputs);
    return html_ + "</body></html>\n";
  }

 private:
  using Cells = std::vector<std::string>;

  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    html_ += fmt::format(format, std::forward<Values>(values)...);
  }

  /// `kinds` has a letter for each column: `n` for numbers, which are aligned right, or `t` for text.
  void add_table(std::string_view kinds, const Cells& headings, const std::vector<Cells>& rows) {
    const auto add_row = [&](const Cells& cells, std::string_view tag) {
      add("<tr>");
      for (std::size_t i = 0; i < cells.size(); ++i)
        add("<{0}{1}>{2}</{0}>", tag, kinds[i] == 'n' ? R"( class="number" align="right")" : R"( align="left")",
            html_escaped(cells[i]));
      add("</tr>\n");
    };
    add(R"(<table width="100%"><thead>)");
    add_row(headings, "th");
    add("</thead>");
    for (const Cells& row : rows) add_row(row, "td");
    add("</table>\n");
  }

  void add_list(const Cells& lines, std::string_view style = "") {
    if (lines.empty()) return;
    add("<ul>");
    for (const std::string& line : lines) add("<li class=\"{}\">{}</li>\n", style, html_escaped(line));
    add("</ul>\n");
  }

  /// Lays figures out two to a row. Each is a pair of its markup and its caption.
  void add_figures(const std::vector<std::pair<std::string, std::string>>& figures) {
    for (std::size_t i = 0; i < figures.size(); i += 2) {
      add(R"(<table class="figures" width="100%"><tr>)");
      for (const std::size_t k : {i, i + 1})
        add(R"(<td width="50%">{}<br><span class="quiet">{}</span></td>)", k < figures.size() ? figures[k].first : "",
            k < figures.size() ? html_escaped(figures[k].second) : "");
      add("</tr></table>\n");
    }
  }

  static Cells row_of(std::string title, const Shares& shares) {
    return {std::move(title), share_text(shares.of[Sex::female]), share_text(shares.of[Sex::male]),
            share_text(shares.all)};
  }

  Cells group_headings() const {
    const auto tried = [](const Share& share) { return share.people + share.unsettled; };
    const std::optional<double>& women = run_.study.fit.women;
    return {"", fmt::format("{} women", tried(findings_.passing.of[Sex::female])),
            fmt::format("{} men", tried(findings_.passing.of[Sex::male])),
            women ? fmt::format("All, as {:g}% women", 100 * *women) : "All"};
  }

  std::string length(double metres) const { return format_length(metres, units_); }

  void write_verdict() {
    const std::string_view judged = run_.meets_target() ? "pass" : "fail";
    add("<p class=\"verdict {}\">{}.</p>\n", run_.has_target() ? judged : "", html_escaped(fit_verdict_text(run_)));
    Cells points;
    std::vector<CheckFinding> commonest = findings_.checks;
    std::ranges::stable_sort(commonest, std::greater{}, &CheckFinding::failures);
    for (const CheckFinding& finding : std::span(commonest).first(std::min<std::size_t>(3, commonest.size())))
      if (finding.failures > 0)
        points.push_back(fmt::format("{} of {} fail “{}”: {}{}.", finding.failures, run_.roster.people.size(),
                                     trial_.checks[finding.check].name,
                                     finding.of_that_cause < finding.failures ? "most often " : "",
                                     trial_cause_text(trial_, finding.check, finding.cause, finding.part)));
    if (run_.fix) points.push_back(fix_verdict_text(run_) + ".");
    add_list(points);
    add_list(fit_warnings(run_), "marginal");
    std::vector<Cells> rows{
        row_of("Fit", findings_.fitting), row_of("Fit, and pass every check", findings_.passing),
        row_of(fmt::format("Pass, but something by under {}: marginal", length(marginal)), findings_.marginal)};
    for (std::size_t i = 0; i < Findings::errors.size(); ++i)
      rows.push_back(row_of(fmt::format("Pass, if every margin is really {} {}", length(std::abs(Findings::errors[i])),
                                        Findings::errors[i] < 0 ? "less" : "more"),
                            findings_.with_error[i]));
    add_table("tnnn", group_headings(), rows);
    add("<p class=\"quiet\">In brackets, 95% confidence intervals.</p>\n");
  }

  std::string by_sex(const std::vector<std::size_t>& people) const {
    const auto women =
        std::ranges::count_if(people, [&](std::size_t i) { return run_.roster.people[i].sex == Sex::female; });
    return people.empty()
               ? "–"
               : sexes_counted(static_cast<std::size_t>(women), people.size() - static_cast<std::size_t>(women));
  }

  void write_comparison(const Comparison& comparison, const std::string& before, const std::string& after) {
    add_table("tnnn", group_headings(), {row_of(before, comparison.before), row_of(after, comparison.after)});
    std::vector<Cells> rows;
    for (const Comparison::Row& row : comparison.rows)
      if (row.check.empty() || !row.gained.empty() || !row.lost.empty())
        rows.push_back({row.check.empty() ? "Every check together" : row.check, by_sex(row.gained), by_sex(row.lost)});
    add_table("tnn", {"Check", "Who gain", "Who lose"}, rows);
  }

  void write_fix() {
    const Cells lines = fix_lines(run_, units_);
    add("<h2>The smallest fix</h2>\n<p class=\"{}\"><b>{}.</b></p>\n", run_.fix->meets_target ? "pass" : "fail",
        html_escaped(fix_verdict_text(run_)));
    if (lines.empty()) return;
    add_list(lines);
    write_comparison(run_.fix->comparison, "As it stands", "Changed");
    if (!run_.fix->side_effects.empty())
      add_list({fmt::format("It makes these checks of the study's own crew fail: {}.",
                            fmt::join(run_.fix->side_effects, "; "))},
               "fail");
    add("<p class=\"quiet\">It is the least total movement that was found among {} allowed changes, for these very "
        "people, and has "
        "nothing in hand for the model's error. Whether the parts can go there is not judged. The changed study is "
        "fixed.json.</p>\n",
        run_.fix->amounts.size());
  }

  void write_why() {
    add("<h2>Why people fail</h2>\n");
    std::vector<std::pair<std::string, Shares>> bars{{"Every check together", findings_.passing}};
    std::vector<Cells> rows;
    for (const CheckFinding& finding : findings_.checks) {
      const Check& check = trial_.checks[finding.check];
      if (finding.failures > 0) bars.emplace_back(check.name, finding.passing);
      const CheckSummary worst =
          finding.worst ? trial_.fittings[*finding.worst].summaries[finding.check] : CheckSummary{};
      rows.push_back(
          {check.name, std::to_string(finding.alone), std::to_string(finding.failures),
           std::to_string(finding.marginal), share_text(finding.passing.of[Sex::female]),
           share_text(finding.passing.of[Sex::male]),
           margin_text(
               {.verdict = worst.verdict, .margin = worst.margin, .kind = check.kind, .has_margin = worst.has_margin},
               units_)});
    }
    add("<p>{}</p>\n", shares_chart(bars, run_.target));
    add_table("tnnnnnn", {"Check", "Fail only this", "Fail", "Marginal", "Women who pass", "Men who pass", "Worst"},
              rows);
    rows.clear();
    for (const auto& [checks, count] :
         std::span(findings_.combinations).first(std::min<std::size_t>(5, findings_.combinations.size()))) {
      Cells names(checks.size());
      std::ranges::transform(checks, names.begin(), [&](std::size_t i) { return trial_.checks[i].name; });
      rows.push_back({fmt::to_string(fmt::join(names, " + ")), std::to_string(count)});
    }
    if (rows.empty()) return;
    add("<p>Checks that pull the seat opposite ways may be failed together, and to mend one may mend both.</p>\n");
    add_table("tn", {"Most often failed together", "People"}, rows);
  }

  void write_people() {
    add("<h2>Who fails</h2>\n");
    const auto [across, up] = discriminating_dimensions(run_);
    const Seat seat = member_.seat ? trial_.world.layout->seats[*member_.seat].seat : Seat{};
    const Eigen::Index way = seat.travel_x.width() > 0 ? 0 : 1;
    const std::size_t stature = Dimension("stature").index;
    std::vector<Dot> bodies;
    std::vector<Dot> seats;
    for (std::size_t i = 0; i < run_.roster.people.size(); ++i) {
      const Dimensions& d = run_.roster.people[i].dimensions;
      const Fitting& fitting = trial_.fittings[i];
      if (d.knows(across) && d.knows(up))
        bodies.push_back(
            {{shown_value(across, d.values[across], units_), shown_value(up, d.values[up], units_)}, fitting.verdict});
      if (d.knows(stature))
        seats.push_back({Vec2(d["stature"], fitting.setting[way]) / metres_per(units_), fitting.verdict});
    }
    std::vector<std::pair<std::string, std::string>> figures{
        {scatter_chart(bodies, axis_title(across, units_), axis_title(up, units_)),
         "Everyone, by two of their dimensions"}};
    if (!member_.seat_position && seat.travel_x.width() + seat.travel_z.width() > 0)
      figures.emplace_back(
          scatter_chart(seats, axis_title(stature, units_),
                        fmt::format("seat {}, {}", way == 0 ? "forward" : "up", units_names[index_of(units_)])),
          "Where each puts the seat. A level row is at the end of its travel.");
    add_figures(figures);
    std::vector<Cells> rows;
    if (!findings_.stumps.empty())
      rows.push_back({"Every check together", "", stump_text(findings_.stumps[0], units_)});
    for (const CheckFinding& finding : findings_.checks)
      if (finding.failures > 0)
        rows.push_back({trial_.checks[finding.check].name,
                        trial_cause_text(trial_, finding.check, finding.cause, finding.part),
                        finding.stumps.empty() ? "none, or too few to tell" : stump_text(finding.stumps[0], units_)});
    if (!rows.empty()) add_table("ttt", {"Check", "Commonest cause", "The dimension that best tells who fails"}, rows);
  }

  std::pair<std::string, std::string> picture_of(const CheckFinding& finding) const {
    const auto shown = std::make_shared<const StudyRun>(run_of(run_, *finding.worst));
    const Check& check = trial_.checks[finding.check];
    const CheckResult& result = shown->assessment.results[finding.check];
    const BodyFit& fit = shown->assessment.fits[trial_.member];
    const std::string outcome =
        check.is_fit ? "Does not fit: " + misfit_text(shown->world(), fit, units_)
                     : fmt::format("{}: {}{}{}", check.name, margin_text(result, units_),
                                   result.verdict == Verdict::pass ? "" : ", ", cause_text(shown->world(), result));
    const std::string caption =
        fmt::format("{}. The worst is {}{}; {}.", outcome, person_text(run_.roster.people[*finding.worst], units_),
                    check.is_fit || fit.fits() ? "" : ", who does not fit",
                    seat_text(member_, shown->assessment.frame.figures[trial_.member], units_));
    const Result<std::string> picture =
        make_picture_(shown, {.viewpoint = check.kind == &reach_kind ? Viewpoint::oblique : Viewpoint::side,
                              .member = trial_.member,
                              .check = check.is_fit ? std::nullopt : std::optional(finding.check),
                              .width = 600,
                              .height = 480});
    return {picture ? fmt::format(R"(<img alt="{}" src="{}">)", html_escaped(check.name), *picture)
                    : "No picture: " + html_escaped(picture.error().message()),
            caption};
  }

  void write_cases() {
    std::vector<std::pair<std::string, std::string>> figures;
    // Where nobody fails, the nearest misses are shown.
    for (const CheckFinding& finding : findings_.checks)
      if (finding.worst && figures.size() < (finding.failures > 0 ? most_cases_pictured : 2))
        figures.push_back(picture_of(finding));
    if (!figures.empty()) add("<h2>The worst cases</h2>\n");
    add_figures(figures);
    const auto view = std::ranges::find_if(findings_.checks, [&](const CheckFinding& finding) {
      return finding.worst && trial_.checks[finding.check].kind == &over_nose_kind;
    });
    if (view == findings_.checks.end()) return;
    const StudyRun shown = run_of(run_, *view->worst);
    add_figures({{outside_view_chart(outside_view(shown.assessment.stances[trial_.member], trial_.world.layout->scene)),
                  fmt::format("The view outside for {}, who sees least over the nose.",
                              person_text(run_.roster.people[*view->worst], units_))}});
  }

  std::string seating_text() const {
    if (!member_.seat) return "Everyone stands in the same place.";
    const Seat& seat = trial_.world.layout->seats[*member_.seat].seat;
    const std::string harness = fmt::format(" Harness: {}.", harness_names[index_of(member_.harness)]);
    if (member_.seat_position || seat.travel_x.width() + seat.travel_z.width() == 0)
      return "The seat stays in one position for everyone." + harness;
    constexpr std::array<std::string_view, 4> methods{
        "the one that passes the most checks, with the most to spare. A check that passes nowhere does not move the "
        "seat, so its miss may not be the least that they could have",
        "the lowest that gives the view over the nose", "the nearest that puts their eyes at the design eye point",
        "the one that a regression of drivers prefers (Reed and others, 2002; its coefficients are unverified)"};
    return fmt::format(
        "Every check of a person is made from one seat position: {}. The seat travels from {} to {} forward, and {} to "
        "{} up.{}",
        methods[index_of(member_.seat_choice.method)], length(seat.travel_x.low), length(seat.travel_x.high),
        length(seat.travel_z.low), length(seat.travel_z.high), harness);
  }

  void write_method() {
    const Roster& roster = run_.roster;
    const FitSpec& fit = run_.study.fit;
    const Kit& kit = member_.body->kit;
    Cells lines{roster.sources.empty()
                    ? fmt::format("{} synthetic people were drawn, with seed {}, from a model of: {}",
                                  roster.people.size(), fit.seed, roster.population)
                    : fmt::format("{} measured people were tried, each built from their own row of the surveys.",
                                  roster.people.size()),
                seating_text(),
                kit == Kit{}
                    ? "They wear no kit: no helmet, boots or thick clothing."
                    : fmt::format("They wear: helmet {}, boots {}, gloves {}, clothing {}.", length(kit.helmet),
                                  length(kit.boots), length(kit.gloves), length(kit.clothing)),
                "A reach's margin is how much further the control could be, or how deep the limb is in what blocks it. "
                "A clearance's is the gap to the skin "
                "beyond what was asked. A vision check's is in degrees, and counts as a length by how far the eye "
                "could move before the view is lost."};
    if (std::ranges::any_of(roster.people, [](const Participant& person) { return person.weight != 1; }))
      lines.emplace_back("Shares are weighted by the survey's sample weights. Counts are of rows.");
    for (const auto& [dimension, range] : fit.filters)
      lines.push_back(fmt::format("Only those with {} from {} to {} were tried.", dimension_names[dimension],
                                  format_dimension(dimension, range.low, units_),
                                  format_dimension(dimension, range.high, units_)));
    if (roster.filtered > 0)
      lines.push_back(fmt::format("{} people were left out by those filters, or by their sex.", roster.filtered));
    add("<h2>Method</h2>\n");
    add_list(lines);
    std::vector<Cells> rows;
    rows.reserve(trial_.checks.size());
    for (const Check& check : trial_.checks)
      rows.push_back({check.name, check.target.name, requirement_text(check, units_)});
    add_table("ttt", {"Check", "Of", "Asks for"}, rows);
  }

  void write_notes(const std::vector<Roster::Note>& notes, std::string_view title) {
    if (notes.empty()) return;
    add("<h3>{}: {}</h3>\n", title, notes.size());
    std::vector<Cells> rows;
    for (const Roster::Note& note : std::span(notes).first(std::min(notes.size(), most_rows_listed)))
      rows.push_back({note.file, std::to_string(note.line), note.id, note.reason});
    add_table("tntt", {"File", "Line", "Subject", "Reason"}, rows);
    if (notes.size() > rows.size()) add("<p>The rest are in results.json.</p>\n");
  }

  void write_inputs(std::span<const Checksum> inputs) {
    add("<h2>Inputs</h2>\n");
    std::vector<Cells> rows;
    for (const Checksum& input : inputs) rows.push_back({input.file, input.sha256});
    add_table("tt", {"File", "SHA-256"}, rows);
    for (const Roster::Source& source : run_.roster.sources) {
      Cells names(source.missing_columns.size());
      std::ranges::transform(source.missing_columns, names.begin(), [](std::size_t i) { return dimension_names[i]; });
      if (!names.empty())
        add("<p class=\"quiet\">Estimated for everyone in {}: {}.</p>\n", html_escaped(text_of(source.file.filename())),
            fmt::join(names, ", "));
    }
    write_notes(run_.roster.refused, "Rows that could not be tried");
    write_notes(run_.roster.estimated, "Rows with values estimated");
  }

  const FitRun& run_;
  const FitTrial& trial_;
  const Findings& findings_;
  const Member& member_;
  Units units_;
  const CasePictureMaker& make_picture_;
  std::string html_;
};

}  // namespace

StudyRun run_of(const FitRun& run, std::size_t person) {
  CompiledStudy compiled = run.compiled;
  compiled.checks = run.trial.checks;
  Member who = compiled.world.crew[run.trial.member];
  who.body = body_for(run.roster.people[person], who);
  who.posture = {};
  who.pins = {};
  const SeatSetting& setting = run.trial.fittings[person].setting;
  if (who.seat) who.seat_position = setting.head<2>();
  who.seat_choice.adjustments = setting.tail<3>();
  for (std::size_t i = 0; i < compiled.world.crew.size(); ++i) {
    Member& other = compiled.world.crew[i];
    if (other.seat) other.seat_position = run.trial.others.figures[i].seat_position;
    other.seat_choice.adjustments = run.trial.others.figures[i].adjustments;
  }
  return run_with_member(std::move(compiled), run.trial.member, std::move(who));
}

std::array<std::size_t, 2> discriminating_dimensions(const FitRun& run) {
  std::vector<std::size_t> dimensions;
  if (!run.findings.stumps.empty()) dimensions.push_back(run.findings.stumps[0].dimension);
  for (const CheckFinding& finding : run.findings.checks)
    if (!finding.stumps.empty()) dimensions.push_back(finding.stumps[0].dimension);
  for (const Dimension usual : {Dimension("stature"), Dimension("sittingheight"), Dimension("weightkg")})
    if (run.roster.people[0].dimensions.knows(usual.index)) dimensions.push_back(usual.index);
  dimensions.push_back(Dimension("stature").index);
  const auto other = std::ranges::find_if(dimensions, [&](std::size_t one) { return one != dimensions[0]; });
  return {dimensions[0], other == dimensions.end() ? dimensions[0] : *other};
}

double shown_value(std::size_t dimension, double value, Units units) {
  if (!is_weight(dimension)) return value / metres_per(units);
  return units == Units::inches ? value / kilograms_per_pound : value;
}

std::string axis_title(std::size_t dimension, Units units) {
  if (!is_weight(dimension)) return fmt::format("{}, {}", dimension_names[dimension], units_names[index_of(units)]);
  return units == Units::inches ? "weight, lb" : "weight, kg";
}

std::string format_fit_report(const FitRun& run, Units units, std::span<const Checksum> inputs,
                              const CasePictureMaker& make_picture) {
  return FitReportWriter(run, units, make_picture).write(inputs);
}

}  // namespace crewfit
