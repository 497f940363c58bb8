#include "report/pages/report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
#include "report/pages/front_page.h"
#include "report/pages/page_parts.h"
#include "report/pages/run_summary.h"
#include "report/pages/score_report.h"
#include "report/results/volume_output.h"
#include "report/wording/score_wording.h"
#include "report/wording/warning_text.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

// Rendering takes most of a run's time, so the number of pictures is capped.
constexpr std::size_t most_members_pictured = 6;
constexpr std::size_t most_tasks_pictured = 3;
constexpr std::size_t most_views_pictured = 12;

/// Gathers the values of report.html and member.html.
class ReportValues {
 public:
  ReportValues(const StudyRun& run, Units units, const PictureMaker& make_picture)
      : run_(run), world_(run.world()), units_(units), make_picture_(make_picture) {}

  Json gather(const Volumes& volumes, const CrewFix& fix) const {
    Json members = Json::array();
    for (std::size_t member = 0; member < world_.crew.size(); ++member) members.items.push_back(member_values(member));
    Json page =
        Json::object({{"title", run_.compiled.title},
                      {"warnings", items_if_any(Json::array_of(run_.compiled.warnings, warning_text).items)},
                      {"members", members},
                      {"volumes", Json::array_of(volumes, [&](const auto& volume) { return volume_values(volume); })},
                      {"measures", measure_table()},
                      {"views", view_pictures()},
                      {"marginal", format_length(marginal, units_)}});
    add_method_topics(page);
    add_cover(page, run_.compiled, make_picture_);
    add_run_summary(page, run_, fix, units_, make_picture_);
    return page;
  }

 private:
  Json picture(const PictureRequest& request, const std::string& caption) const {
    return figure_values(make_picture_(request), caption);
  }

  /// The method explains only what the study has.
  void add_method_topics(Json& page) const {
    const auto has = [&](const auto& is_of_topic) { return std::ranges::any_of(run_.compiled.checks, is_of_topic); };
    page.add("has_reaches", has([](const Check& check) { return check.kind == &reach_kind || check.score.reaches; }));
    page.add("has_clearances", has([](const Check& check) { return check.kind == &clear_kind; }));
    page.add("has_vision", has([](const Check& check) { return check.kind->unit == MarginUnit::angle; }));
    page.add("has_scores", has([](const Check& check) { return check.kind->method.has_value(); }));
    page.add("has_any_tasks", std::ranges::any_of(world_.crew, [](const Member& who) { return !who.tasks.empty(); }));
  }

  Json posture_pictures(std::size_t member, const std::vector<std::size_t>& checks) const {
    const auto is_of_tasks = [&](std::size_t check) { return run_.compiled.checks[check].is_of_tasks; };
    if (!world_.crew[member].tasks.empty() && std::ranges::all_of(checks, is_of_tasks)) return {};
    std::vector<Json> figures{
        picture({.viewpoint = Viewpoint::side, .member = member, .posed = false}, "From the side, cut at the midline"),
        picture({.viewpoint = Viewpoint::front, .member = member, .posed = false}, "From the front"),
        picture({.member = member, .posed = false, .envelopes = true}, "Fingertip reach of both hands, coarsely")};
    if (const Member& who = world_.crew[member]; who.seat ? who.is_posed() : who.pins != Pins{})
      figures.push_back(
          picture({.member = member}, "As posed. Only scores are of this posture; other checks do not start from it."));
    return in_pairs(figures);
  }

  Json task_pictures(std::size_t member) const {
    const std::vector<Task>& tasks = world_.crew[member].tasks;
    std::vector<Json> figures;
    for (std::size_t i = tasks.size() - std::min(tasks.size(), most_tasks_pictured); i < tasks.size(); ++i) {
      const auto& [start, end, failure] = run_.timeline.rows[member].outcomes[i];
      const PlanFailure* const stopped = failure && failure->posture ? &*failure : nullptr;
      figures.push_back(picture({.member = member, .time = end, .width = 520, .height = 455, .stopped = stopped},
                                stopped ? "Where it stopped: " + outcome_text(run_, member, i, units_)
                                        : fmt::format("At {:.1f} s: {}", end, task_text(world_, tasks[i]))));
    }
    return in_pairs(figures);
  }

  Json vision_pictures(std::size_t member, const std::vector<std::size_t>& checks) const {
    if (std::ranges::none_of(checks,
                             [&](std::size_t i) { return run_.compiled.checks[i].kind->unit == MarginUnit::angle; }))
      return {};
    std::vector<CheckResult> results(checks.size());
    std::ranges::transform(checks, results.begin(), [&](std::size_t i) { return run_.assessment.results[i]; });
    const OutsideView view = outside_view(run_.assessment.stances[member], world_.layout->scene);
    return in_pairs({chart_figure_values(outside_view_chart(view, results), "The view outside, with the head still"),
                     picture({.member = member, .posed = false, .vision = true},
                             "Vision cones, and the directions in which nothing outside is seen")});
  }

  Json task_table(std::size_t member) const {
    const std::vector<Task>& tasks = world_.crew[member].tasks;
    std::vector<TableRow> rows;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const auto& [start, end, failure] = run_.timeline.rows[member].outcomes[i];
      rows.push_back({task_text(world_, tasks[i]), fmt::format("{:.2f} s", start), fmt::format("{:.2f} s", end),
                      cell_values({.text = failure ? "✕ failed" : "✓ done", .style = failure ? "fail" : "pass"}),
                      failure ? failure_text(world_, *failure, units_) : ""});
      for (const std::string& line : reasoning_lines(run_, member, i, units_)) rows.push_back({line});
    }
    return rows.empty() ? Json() : table_values({"Task", "Start", "End", "Result", "Cause"}, rows, "tnn");
  }

  Json requirement_rows(const std::vector<std::size_t>& checks) const {
    constexpr std::array<std::string_view, 3> words{"✓ Passes", "✕ Fails", "? Unsolved"};
    std::vector<std::size_t> pictured = checks_by_margin(run_);
    pictured.resize(std::min(pictured.size(), most_requirements_pictured));
    std::vector<Json> rows;
    for (const std::size_t index : checks) {
      const Check& check = run_.compiled.checks[index];
      const CheckResult& result = run_.assessment.results[index];
      const std::string remark = remark_text(world_, result, units_);
      const bool has_margin = result.has_margin && result.verdict != Verdict::unsolved;
      RequirementRow row{fmt::format("{}{}{}", words[index_of(result.verdict)],
                                     has_margin ? ", with a margin of " + margin_text(result, units_) : "",
                                     remark.empty() ? "" : " (" + remark + ")"),
                         result.is_marginal() ? "marginal" : verdict_names[index_of(result.verdict)],
                         detail_text(world_, result, units_)};
      if (std::ranges::count(pictured, index) > 0) row.figure = picture(requirement_picture(check, index), check.name);
      rows.push_back(requirement_values(check, units_, row));
    }
    return items_if_any(std::move(rows));
  }

  Json member_values(std::size_t index) const {
    const Member& member = world_.crew[index];
    const Figure& figure = run_.assessment.frame.figures[index];
    const Dimensions& d = member.body->dimensions;
    const BodyFit& fit = run_.assessment.fits[index];
    const std::vector<std::size_t> checks = checks_by_margin(run_, index);
    const auto overlap_line = [&](const Overlap& overlap) { return overlap_text(world_, overlap, units_); };
    Json values =
        Json::object({{"name", member.name},
                      {"is_first", index == 0},
                      {"body", body_text(member, units_)},
                      {"seat", seat_text(*world_.layout, member, figure, units_)},
                      {"harness", member.harness == Harness::none ? "" : harness_names[index_of(member.harness)]},
                      {"dangles", !figure.foot_supported[Side::left] || !figure.foot_supported[Side::right]},
                      {"sitting_height", format_length(d["sittingheight"], units_)},
                      {"buttock_knee_length", format_length(d["buttockkneelength"], units_)},
                      {"thumb_tip_reach", format_length(d["thumbtipreach"], units_)},
                      {"kit", kit_text(member.body->kit, units_)},
                      {"misfit", fit.fits() ? "" : misfit_text(world_, fit, units_)},
                      {"overlaps", items_if_any(Json::array_of(run_.assessment.overlaps[index], overlap_line).items)},
                      {"is_too_deep", fit.worst.has_value()},
                      {"posing_faults", fmt::to_string(fmt::join(posing_faults(run_, index, units_), "; "))},
                      {"tasks", task_table(index)},
                      {"checks", requirement_rows(checks)},
                      {"worst_scores", scores_line(run_.appraisals[index])}});
    if (index >= most_members_pictured) return values;
    values.add("postures", posture_pictures(index, checks));
    values.add("task_ends", task_pictures(index));
    values.add("vision", vision_pictures(index, checks));
    values.add("scores", scores_values(run_, index, units_, make_picture_));
    return values;
  }

  Json volume_values(const std::shared_ptr<const ReachVolume>& volume) const {
    const VolumeRequest& request = volume->request;
    const VaTree& tree = volume->tree;
    const std::optional<std::size_t> member = request.combination ? std::nullopt : std::optional(request.member);
    std::vector<Json> figures;
    std::string uncertainty;
    if (!tree.is_empty() || !volume->map.places.empty())
      figures.push_back(picture({.member = member, .posed = false, .volumes = {volume}}, request.name));
    if (!tree.is_empty()) {
      const double middle = tree.bounds().center().z();
      figures.push_back(picture({.viewpoint = Viewpoint::top,
                                 .member = member,
                                 .posed = false,
                                 .volumes = {volume},
                                 .look = {.shows_effort = true, .slice = {{2, middle}}}},
                                "Estimated effort, at a height of " + format_length(middle, units_)));
      uncertainty = format_length(tree.cell().maxCoeff() * (request.cohort ? 2 : 1), units_);
    }
    const auto place_line = [&](const SurfaceMap::Place& place) { return place_text(world_, place, units_); };
    return Json::object({{"name", request.name},
                         {"size", size_text(world_, *volume)},
                         {"terms", terms_text(run_.compiled, request)},
                         {"uncertainty", uncertainty},
                         {"figures", Json::array(std::move(figures))},
                         {"places", Json::array_of(best_places(volume->map), place_line)}});
  }

  Json measure_table() const {
    std::vector<TableRow> rows;
    rows.reserve(run_.measured.size());
    for (std::size_t i = 0; i < run_.measured.size(); ++i)
      rows.push_back({run_.compiled.measures[i].name, measure_text(run_.measured[i], units_)});
    return rows.empty() ? Json() : table_values({"Measure", "Least distance"}, rows, "tn");
  }

  Json view_pictures() const {
    const std::vector<ViewSpec>& views = run_.compiled.views;
    std::vector<Json> figures;
    for (const ViewSpec& view : std::span(views).first(std::min(views.size(), most_views_pictured)))
      figures.push_back(picture({.saved_view = &view, .width = 880, .height = 620}, view.name));
    return in_pairs(figures);
  }

  const StudyRun& run_;
  const World& world_;
  Units units_;
  const PictureMaker& make_picture_;
};

}  // namespace

Json report_values(const StudyRun& run, Units units, const PictureMaker& make_picture, const Volumes& volumes,
                   const CrewFix& fix) {
  return ReportValues(run, units, make_picture).gather(volumes, fix);
}

}  // namespace crewfit
