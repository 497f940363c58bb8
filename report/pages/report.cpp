#include "report/pages/report.h"

#include <fmt/format.h>

#include "report/pages/charts.h"
#include "report/pages/front_page.h"
#include "report/pages/page_parts.h"
#include "report/pages/score_report.h"
#include "report/results/volume_output.h"
#include "report/wording/score_wording.h"
#include "report/wording/warning_text.h"
#include "report/wording/wording.h"
#include "study/fit/changes.h"

namespace crewfit {
namespace {

// Rendering takes most of a run's time, so the number of pictures is capped.
constexpr std::size_t most_members_pictured = 6;
constexpr std::size_t most_failures_listed = 8;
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
                      {"verdict", verdict_text(run_)},
                      {"verdict_style", all_succeeded(run_) ? "pass" : "fail"},
                      {"failures", failures()},
                      {"remedies", remedies(fix)},
                      {"warnings", items_if_any(Json::array_of(run_.compiled.warnings, warning_text).items)},
                      {"members", members},
                      {"volumes", Json::array_of(volumes, [&](const auto& volume) { return volume_values(volume); })},
                      {"measures", measure_table()},
                      {"views", view_pictures()},
                      {"marginal", format_length(marginal, units_)}});
    if (const auto count = std::ranges::count_if(run_.assessment.results, &CheckResult::is_marginal); count > 0)
      page.add("marginal_passes", count == 1 ? "One pass is" : fmt::format("{} passes are", count));
    add_cover(page, run_.compiled, make_picture_);
    add_lead(page);
    return page;
  }

 private:
  Json picture(const PictureRequest& request, const std::string& caption) const {
    return figure_values(make_picture_(request), caption);
  }

  /// The checks of one member or of all, least margin first.
  std::vector<std::size_t> checks_of(std::optional<std::size_t> member) const {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < run_.compiled.checks.size(); ++i)
      if (const std::size_t its = run_.compiled.checks[i].member; member.value_or(its) == its) own.push_back(i);
    std::ranges::stable_sort(own, {}, [&](std::size_t i) {
      const CheckResult& result = run_.assessment.results[i];
      return result.kind == &reach_kind ? result.margin : result.linear_margin.metres;
    });
    return own;
  }

  std::string miss_text(std::size_t index) const {
    const Check& check = run_.compiled.checks[index];
    const CheckResult& result = run_.assessment.results[index];
    const bool is_unsolved = result.verdict == Verdict::unsolved;
    return fmt::format(
        "{} {} “{}”: {}{}.", world_.crew[check.member].name, is_unsolved ? "could not be judged on" : "fails",
        check.name, cause_text(world_, result, units_),
        result.has_margin && !is_unsolved ? fmt::format(" (margin {})", margin_text(result, units_)) : "");
  }

  static Json first_lines(std::vector<std::string> lines) {
    if (const std::size_t count = lines.size(); count > most_failures_listed + 1) {
      lines.resize(most_failures_listed);
      lines.push_back(fmt::format("There are {} more, which the pages below give.", count - most_failures_listed));
    }
    return lines_if_any(lines);
  }

  Json failures() const {
    std::vector<std::string> lines;
    for (std::size_t member = 0; member < world_.crew.size(); ++member) {
      const Member& who = world_.crew[member];
      if (const BodyFit& fit = run_.assessment.fits[member]; !fit.fits())
        lines.push_back(fmt::format("{} does not fit: {}.", who.name, misfit_text(world_, fit, units_)));
      for (std::size_t i = 0; i < who.tasks.size(); ++i)
        if (const std::optional<PlanFailure>& failure = run_.timeline.rows[member].outcomes[i].failure)
          lines.push_back(fmt::format("{} cannot {}: {}.", who.name, task_text(world_, who.tasks[i]),
                                      failure_text(world_, *failure, units_)));
    }
    for (const std::size_t check : checks_of({}))
      if (run_.assessment.results[check].verdict != Verdict::pass) lines.push_back(miss_text(check));
    return first_lines(std::move(lines));
  }

  std::string requirements_text(const std::vector<CrewFix::Requirement>& requirements) const {
    std::map<std::size_t, std::vector<std::string>> by_member;
    for (const auto& [member, check] : requirements)
      by_member[member].push_back(check ? fmt::format("“{}”", run_.compiled.checks[*check].name)
                                        : "fitting in the space");
    std::vector<std::string> each;
    each.reserve(by_member.size());
    for (const auto& [member, names] : by_member)
      each.push_back(fmt::format("{} for {}", fmt::join(names, ", "), world_.crew[member].name));
    return fmt::to_string(fmt::join(each, "; "));
  }

  Json remedies(const CrewFix& fix) const {
    std::vector<std::string> lines;
    lines.reserve(fix.moves.size());
    for (const auto& [name, shift] : fix.moves)
      lines.push_back(fmt::format("Move {} by {}.", name, shift_text(shift, units_)));
    if (!fix.moves.empty())
      lines.push_back(fmt::format(
          "The study was run again with {}, which mends {}. Less may do, and whether it can be built was not judged.",
          fix.moves.size() == 1 ? "this move" : "these moves together", requirements_text(fix.mended)));
    if (!fix.broken.empty()) lines.push_back(fmt::format("It then fails {}.", requirements_text(fix.broken)));
    std::vector<CrewFix::Requirement> left;
    for (std::size_t i = 0; i < run_.compiled.checks.size(); ++i) {
      const Check& check = run_.compiled.checks[i];
      const CheckResult& result = run_.assessment.results[i];
      const CrewFix::Requirement requirement{check.member, i};
      if (result.verdict != Verdict::fail || std::ranges::count(fix.mended, requirement) > 0) continue;
      // The lifting index is in proportion to the load.
      const double index =
          check.kind->method == ScoreMethod::niosh && result.reading ? result.reading->value.value_or(0) : 0;
      if (index > 0 && index < Lift::max_index - 1)
        lines.push_back(
            fmt::format("To mend {}, cut the load to {:.0f}% of its weight. The lifting equation below shows which "
                        "distance or height costs most.",
                        requirements_text({requirement}), std::floor(100 * check.score.limit / index)));
      else
        left.push_back(requirement);
    }
    if (!left.empty()) lines.push_back(fmt::format("No simple move was found that mends {}.", requirements_text(left)));
    return lines_if_any(lines);
  }

  /// The first page's picture and the 3D view: the worst failure, or else everyone as they start.
  void add_lead(Json& page) const {
    const std::vector<std::size_t> checks = checks_of({});
    const auto worst =
        std::ranges::find(checks, Verdict::fail, [&](std::size_t i) { return run_.assessment.results[i].verdict; });
    PictureRequest request =
        worst == checks.end() ? PictureRequest{} : requirement_picture(run_.compiled.checks[*worst], *worst);
    std::tie(request.width, request.height) = std::pair(800, 520);
    page.add("lead", lead_figure_values(make_picture_(request),
                                        worst == checks.end() ? "The workplace at the start." : miss_text(*worst)));
    page.add("model", model_values(request, make_picture_));
  }

  Json posture_pictures(std::size_t member, const std::vector<std::size_t>& checks) const {
    if (!world_.crew[member].tasks.empty() && checks.empty()) return {};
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
    std::vector<std::size_t> pictured = checks_of({});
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
    const std::vector<std::size_t> checks = checks_of(index);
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
