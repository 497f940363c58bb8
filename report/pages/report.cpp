#include "report/pages/report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
#include "report/pages/score_report.h"
#include "report/results/volume_output.h"
#include "report/wording/score_wording.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

// Rendering takes most of a run's time, so the number of pictures is capped.
constexpr std::size_t most_members_pictured = 6;
constexpr std::size_t most_misses_pictured = 3;
constexpr std::size_t most_tasks_pictured = 3;
constexpr std::size_t most_views_pictured = 12;

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2530; max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: .2rem } h2 { margin: 2.2rem 0 .3rem; border-bottom: 1px solid #d5dae1 }
.verdict { font-size: 1.2rem; font-weight: 600; padding: .7rem 1rem; border-left: 6px solid; background: #f3f5f8 }
.pass { color: #17703c } .fail { color: #b3261e } .marginal, .unsolved { color: #8a5a00 } .quiet { color: #5b6675 }
table { border-collapse: collapse; width: 100%; margin: .8rem 0 }
th, td { text-align: left; padding: .25rem .6rem; border-bottom: 1px solid #e4e8ed; overflow-wrap: anywhere }
.why td { color: #5b6675; font-size: .87rem; padding: 0 .6rem 0 1.6rem; border: 0 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: .8rem }
.wide { grid-template-columns: repeat(auto-fill, minmax(28rem, 1fr)) }
figure { margin: 0; break-inside: avoid } img { width: 100%; border: 1px solid #d5dae1 }
svg { max-width: 100%; height: auto } .figures td { border: 0; vertical-align: top; width: 50% }
figcaption { font-size: .87rem; color: #5b6675 }
details { margin: .6rem 0 } summary { font-weight: 600; cursor: pointer } .sheet td::first-letter { text-transform: uppercase }
.grids { display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: start } .grid { width: auto; font-size: .75rem }
.grid td, .grid th { text-align: center; padding: 0 .3rem } .chosen { background: #1d2530; color: #fff; font-weight: 700 }
)";

constexpr std::string_view how_to_read = R"(<h2>How to read this</h2><ul>
<li>A reach's positive margin is how much further the control could be, along the line from the starting shoulder or
hip, with everything in place but the control and what it stands on. A negative one is the gap that is left in the
nearest posture that the person can get into, which is the one pictured.</li>
<li>A person fits if they are supported and overlap nothing by more than flesh gives, which is an estimate.</li>
<li>A clearance's margin is the gap to the skin beyond what was asked. A vision check's is the degrees between the
target and the nearest edge that would hide it, or the end of the eyes' and neck's turn.</li>
<li>A score's margin is in its own unit; one that equals its limit passes. Scores are of the manikin's way of working,
which is one among many, and loads are static: a quick lift loads the back more.</li>
<li>Treat a pass by less than {} as marginal: people with the same bone lengths differ in reach by about that much.
A reach is marginal too if the limb is that near to something that it may not touch.</li>
<li>A reach passes only if there is a way to it from the starting posture. On a control with moving parts it holds for
the whole travel, and the margin is the least. The strength of each grip is an estimate.</li>
<li>Grasps are judged by force closure. The strength of hands and arms, which decides "too heavy", is an estimate.</li>
<li>The pictures of fingertip reach are coarse, and no guide within 100 mm of their surface: the checks are.</li>
<li>A percentile is of stature, with every other dimension average for that stature. Real people are not. Unless the
study names another population, bodies follow ANSUR II, which describes US soldiers and not the public.</li>
<li>Joint ranges are published means, from unverified transcriptions, and in part estimates. No conformance to a
standard is claimed.</li></ul>
)";

class ReportWriter {
 public:
  ReportWriter(const StudyRun& run, Units units, const PictureMaker& make_picture)
      : run_(run), world_(run.world()), units_(units), make_picture_(make_picture) {}

  std::string write(const Volumes& volumes) {
    html_ = html_opening(run_.compiled.title);
    write_summary();
    for (std::size_t member = 0; member < world_.crew.size(); ++member) {
      write_member(member);
      write_scores(member);
    }
    for (const auto& volume : volumes) write_volume(volume);
    write_measures();
    write_views();
    add("{}</body></html>\n", fmt::format(how_to_read, format_length(marginal, units_)));
    return std::move(html_);
  }

 private:
  template <typename... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    html_ += fmt::format(format, std::forward<Values>(values)...);
  }

  void add_picture(const PictureRequest& request, const std::string& caption) {
    html_ += figure_html(make_picture_(request), caption);
  }

  /// The member's checks, least margin first.
  std::vector<std::size_t> checks_of(std::size_t member) const {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < run_.compiled.checks.size(); ++i)
      if (run_.compiled.checks[i].member == member) own.push_back(i);
    std::ranges::stable_sort(own, {}, [&](std::size_t i) {
      const CheckResult& result = run_.assessment.results[i];
      return result.kind == &reach_kind ? result.margin : result.linear_margin.metres;
    });
    return own;
  }

  std::string miss_text(std::size_t check) const {
    const CheckResult& result = run_.assessment.results[check];
    return fmt::format("{}: {}{}", run_.compiled.checks[check].name,
                       result.has_margin ? margin_text(result, units_) + ", " : "", cause_text(world_, result, units_));
  }

  void write_summary() {
    add("<p class=\"verdict {}\">{}</p>\n<ul>", all_succeeded(run_) ? "pass" : "fail",
        html_escaped(verdict_text(run_)));
    for (std::size_t member = 0; member < world_.crew.size(); ++member)
      if (const BodyFit& fit = run_.assessment.fits[member]; !fit.fits())
        add("<li><b>{}</b> – does not fit: {}</li>\n", html_escaped(world_.crew[member].name),
            html_escaped(misfit_text(world_, fit, units_)));
    for (std::size_t member = 0; member < world_.crew.size(); ++member) {
      const std::string name = html_escaped(world_.crew[member].name);
      for (const std::size_t check : checks_of(member))
        if (run_.assessment.results[check].verdict != Verdict::pass)
          add("<li><b>{}</b> – {}</li>\n", name, html_escaped(miss_text(check)));
      for (std::size_t i = 0; i < world_.crew[member].tasks.size(); ++i)
        if (const std::optional<PlanFailure>& failure = run_.timeline.rows[member].outcomes[i].failure)
          add("<li><b>{}</b> – cannot {}: {}</li>\n", name,
              html_escaped(task_text(world_, world_.crew[member].tasks[i])),
              html_escaped(failure_text(world_, *failure, units_)));
    }
    for (const Error& warning : run_.compiled.warnings)
      add("<li class=\"marginal\">Warning: {}</li>\n", html_escaped(Error{"", warning.where, warning.what}.message()));
    add("</ul>\n");
    if (world_.crew.empty()) add_picture({.width = 960}, "The workplace");
  }

  void write_pictures(std::size_t member, const std::vector<std::size_t>& checks) {
    add("<div class=\"pictures\">");
    add_picture({.viewpoint = Viewpoint::side, .member = member, .posed = false}, "From the side, cut at the midline");
    add_picture({.viewpoint = Viewpoint::front, .member = member, .posed = false}, "From the front");
    add_picture({.member = member, .posed = false, .envelopes = true}, "Fingertip reach of both hands, coarsely");
    if (world_.crew[member].is_posed())
      add_picture({.member = member}, "As posed. Only scores are of this posture; other checks do not start from it.");
    for (std::size_t i = 0; i < std::min(checks.size(), most_misses_pictured); ++i)
      if (run_.assessment.results[checks[i]].verdict != Verdict::pass)
        add_picture({.member = member, .check = checks[i], .width = 520, .height = 455}, miss_text(checks[i]));
    add("</div>\n");
  }

  void write_row(std::size_t index) {
    const Check& check = run_.compiled.checks[index];
    const CheckResult& result = run_.assessment.results[index];
    const std::string_view verdict = verdict_names[index_of(result.verdict)];
    add("<tr><td>{}</td><td>{}</td><td class=\"{}\">{} {}</td><td class=\"number\">{}</td><td>{}</td></tr>\n",
        html_escaped(check.name), requirement_text(check, units_), result.is_marginal() ? "marginal" : verdict,
        std::array{"✓", "✕", "?"}[index_of(result.verdict)], verdict, margin_text(result, units_),
        html_escaped(remark_text(world_, result, units_)));
    if (const std::string detail = detail_text(world_, result, units_); !detail.empty())
      add(R"(<tr class="why"><td colspan="5">{}</td></tr>)", html_escaped(detail));
  }

  void write_vision(std::size_t member, const std::vector<std::size_t>& checks) {
    if (std::ranges::none_of(checks,
                             [&](std::size_t i) { return run_.compiled.checks[i].kind->unit == MarginUnit::angle; }))
      return;
    add("<div class=\"pictures wide\"><figure>{}<figcaption>The view outside, with the head "
        "still</figcaption></figure>",
        outside_view_chart(outside_view(run_.assessment.stances[member], world_.layout->scene)));
    add_picture({.member = member, .posed = false, .vision = true},
                "Vision cones, and the directions in which nothing outside is seen");
    add("</div>\n");
  }

  void write_tasks(std::size_t member) {
    const std::vector<Task>& tasks = world_.crew[member].tasks;
    const std::vector<TaskOutcome>& outcomes = run_.timeline.rows[member].outcomes;
    if (tasks.empty()) return;
    if (member < most_members_pictured) {
      add("<div class=\"pictures\">");
      for (std::size_t i = tasks.size() - std::min(tasks.size(), most_tasks_pictured); i < tasks.size(); ++i)
        add_picture({.member = member, .time = outcomes[i].end, .width = 520, .height = 455},
                    fmt::format("At {:.1f} s: {}", outcomes[i].end, task_text(world_, tasks[i])));
      add("</div>\n");
    }
    add(R"(<table><tr><th>Task</th><th class="number">Start</th><th class="number">End</th><th>Result</th><th>Cause</th></tr>)");
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const auto& [start, end, failure] = outcomes[i];
      add(R"(<tr><td>{}</td><td class="number">{:.2f} s</td><td class="number">{:.2f} s</td><td class="{}">{}</td><td>{}</td></tr>)",
          html_escaped(task_text(world_, tasks[i])), start, end, failure ? "fail" : "pass",
          failure ? "✕ failed" : "✓ done", failure ? html_escaped(failure_text(world_, *failure, units_)) : "");
      for (const std::string& line : reasoning_lines(run_, member, i, units_))
        add(R"(<tr class="why"><td colspan="5">{}</td></tr>)", html_escaped(line));
    }
    add("</table>\n");
  }

  void write_member(std::size_t index) {
    const Member& member = world_.crew[index];
    const Figure& figure = run_.assessment.frame.figures[index];
    const Dimensions& d = member.body->dimensions;
    const bool dangles = !figure.foot_supported[Side::left] || !figure.foot_supported[Side::right];
    add("<h2>{}</h2>\n<p>{}; {}; harness {}.{}<br>", html_escaped(member.name), html_escaped(body_text(member, units_)),
        seat_text(member, figure, units_), harness_names[index_of(member.harness)],
        dangles ? " The feet are off the floor." : "");
    add("<span class=\"quiet\">Sitting height {}, buttock-knee length {}, thumb-tip reach {}.</span></p>\n",
        length(d["sittingheight"]), length(d["buttockkneelength"]), length(d["thumbtipreach"]));
    if (const Kit& kit = member.body->kit; kit != Kit{})
      add("<p class=\"quiet\">Kit: helmet {}, boots {}, gloves {}, clothing {}.</p>\n", length(kit.helmet),
          length(kit.boots), length(kit.gloves), length(kit.clothing));
    const BodyFit& fit = run_.assessment.fits[index];
    if (!fit.fits())
      add("<p class=\"fail\">Does not fit: {}. This person fails, whatever the checks say.</p>\n",
          html_escaped(misfit_text(world_, fit, units_)));
    if (!run_.assessment.overlaps[index].empty()) {
      add("<p>The starting posture presses on these{}:</p><ul>", fit.worst ? "" : ", by no more than flesh gives");
      for (const Overlap& overlap : run_.assessment.overlaps[index])
        add("<li>{}</li>", html_escaped(overlap_text(world_, overlap, units_)));
      add("</ul>\n");
    }
    if (const std::vector<std::string> faults = posing_faults(run_, index, units_); !faults.empty())
      add("<p class=\"fail\">As posed: {}.</p>\n", html_escaped(fmt::to_string(fmt::join(faults, "; "))));
    const std::vector<std::size_t> checks = checks_of(index);
    if (index < most_members_pictured && (member.tasks.empty() || !checks.empty())) write_pictures(index, checks);
    write_tasks(index);
    if (checks.empty()) return;
    add("<table><tr><th>Check</th><th>Asks for</th><th>Result</th><th "
        "class=\"number\">Margin</th><th>Cause</th></tr>\n");
    for (const std::size_t check : checks) write_row(check);
    add("</table>\n");
    if (index < most_members_pictured) write_vision(index, checks);
  }

  void write_scores(std::size_t member) {
    if (member < most_members_pictured)
      html_ += scores_html(run_, member, units_, make_picture_);
    else
      add("<p class=\"quiet\">At worst: {}.</p>\n", scores_line(run_.appraisals[member]));
  }

  void write_volume(const std::shared_ptr<const ReachVolume>& volume) {
    const VolumeRequest& request = volume->request;
    add("<h2>Volume: {}</h2>\n<p><b>{}</b>. {}.", html_escaped(request.name), html_escaped(size_text(world_, *volume)),
        html_escaped(terms_text(run_.compiled, request)));
    if (!volume->tree.is_empty())
      add(" Its surface is uncertain by up to a cell, {}.",
          length(volume->tree.cell().maxCoeff() * (request.cohort ? 2 : 1)));
    add("</p>\n<div class=\"pictures wide\">");
    const std::optional<std::size_t> member = request.combination ? std::nullopt : std::optional(request.member);
    if (!volume->tree.is_empty() || !volume->map.places.empty())
      add_picture({.member = member, .posed = false, .volumes = {volume}}, request.name);
    if (const double middle = volume->tree.bounds().center().z(); !volume->tree.is_empty())
      add_picture({.viewpoint = Viewpoint::top,
                   .member = member,
                   .posed = false,
                   .volumes = {volume},
                   .look = {.shows_effort = true, .slice = {{2, middle}}}},
                  "Estimated effort, at a height of " + length(middle));
    add("</div>\n<ol>");
    for (const SurfaceMap::Place& place : best_places(volume->map))
      add("<li>{}</li>", html_escaped(place_text(world_, place, units_)));
    add("</ol>\n");
  }

  void write_measures() {
    if (run_.measured.empty()) return;
    add("<h2>Measures</h2>\n<table><tr><th>Measure</th><th class=\"number\">Least distance</th></tr>\n");
    for (std::size_t i = 0; i < run_.measured.size(); ++i)
      add("<tr><td>{}</td><td class=\"number\">{}</td></tr>\n", html_escaped(run_.compiled.measures[i].name),
          measure_text(run_.measured[i], units_));
    add("</table>\n");
  }

  void write_views() {
    const std::vector<ViewSpec>& views = run_.compiled.views;
    if (views.empty()) return;
    add("<h2>Views</h2>\n<div class=\"pictures wide\">");
    for (const ViewSpec& view : std::span(views).first(std::min(views.size(), most_views_pictured)))
      add_picture({.saved_view = &view, .width = 880, .height = 620}, view.name);
    add("</div>\n");
  }

  std::string length(double metres) const { return format_length(metres, units_); }

  const StudyRun& run_;
  const World& world_;
  Units units_;
  const PictureMaker& make_picture_;
  std::string html_;
};

}  // namespace

std::string html_escaped(std::string_view text) {
  constexpr std::string_view special = "&<>\"'";
  constexpr std::array<std::string_view, 5> entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string escaped;
  for (const char letter : text) {
    const std::size_t at = special.find(letter);
    escaped += at == std::string_view::npos ? std::string_view(&letter, 1) : entities[at];
  }
  return escaped;
}

std::string figure_html(const Result<std::string>& picture, std::string_view caption) {
  return picture ? fmt::format(R"(<figure><img alt="{0}" src="{1}"><figcaption>{0}</figcaption></figure>)",
                               html_escaped(caption), *picture)
                 : fmt::format(R"(<p class="quiet">No picture: {}</p>)", html_escaped(picture.error().message()));
}

std::string html_opening(std::string_view title) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
      "content=\"width=device-width\"><title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1>\n",
      html_escaped(title), style);
}

std::string format_report(const StudyRun& run, Units units, const PictureMaker& make_picture, const Volumes& volumes) {
  return ReportWriter(run, units, make_picture).write(volumes);
}

}  // namespace crewfit
