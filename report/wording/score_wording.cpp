#include "report/wording/score_wording.h"

#include <fmt/format.h>

#include "report/wording/wording.h"

namespace crewfit {
namespace {

struct Style {
  std::string_view title;
  std::string_view unit;
  int places;
  std::array<std::string_view, 4> levels;
};

const Style& style_of(CheckKind method) {
  static constexpr std::array<Style, all_methods.size()> styles{
      {{"RULA", "", 0, {"acceptable", "investigate", "change soon", "change now"}},
       {"REBA", "", 0, {"low risk", "medium risk", "high risk", "very high risk"}},
       {"OWAS", "", 0, {"no action", "act in the near future", "act soon", "act at once"}},
       {"NIOSH lifting index",
        "",
        2,
        {"within the recommended weight", "over the recommended weight", "over twice the recommended weight",
         "over three times the recommended weight"}},
       {"Low-back compression",
        " N",
        0,
        {"under the action limit", "near the action limit", "over the action limit of 3400 N",
         "over the maximum of 6400 N"}},
       {"Strong enough", "%", 1, {"90% or more", "75 to 90%", "25 to 75%", "under 25%"}},
       {"Endurance", " s", 0, {"10 minutes or more", "2 to 10 minutes", "30 s to 2 minutes", "under 30 s"}},
       {"Fatigue", "%", 1, {"up to 15%", "15 to 30%", "30 to 50%", "over 50%"}},
       {"Seated comfort", "°", 1, {"within its range", "up to 5° outside", "5 to 15° outside", "over 15° outside"}},
       {"Time", " s", 2, {}}}};
  return styles[index_of(method) - index_of(CheckKind::rula)];
}

}  // namespace

std::string_view method_title(CheckKind method) { return style_of(method).title; }

std::string value_text(CheckKind method, double value, bool is_change) {
  const Style& style = style_of(method);
  if (method == CheckKind::niosh && std::abs(value) > Lift::max_index - (is_change ? 20 : 1e-6))
    return is_change && value < 0 ? "−∞" : "∞";
  if (!is_change) return fmt::format("{:.{}f}{}", value, style.places, style.unit);
  // A negative margin never rounds to zero.
  const int places = method <= CheckKind::owas && value != std::round(value) ? 1 : style.places;
  return fmt::format("{:+.{}f}{}", value < 0 ? std::min(value, -std::pow(0.1, places)) : value, places, style.unit);
}

std::string_view level_text(CheckKind method, double value) {
  if (method == CheckKind::reba && value <= 1) return "negligible risk";
  return style_of(method).levels[static_cast<std::size_t>(std::lround(3 * severity_of(method, value)))];
}

const std::array<std::string_view, 4>& level_names(CheckKind method) { return style_of(method).levels; }

std::string score_requirement_text(const Check& check) {
  const ScoreTerms& terms = check.score;
  const ComfortSource source = terms.comfort.source;
  std::string text =
      check.kind == CheckKind::comfort
          ? fmt::format("angles within the {} ranges{}", spaced(comfort_source_names[index_of(source)]),
                        is_verified(source) ? "" : " (unverified)")
          : fmt::format("{} at {} {}", method_title(check.kind), is_higher_better(check.kind) ? "least" : "most",
                        value_text(check.kind, terms.limit));
  if (terms.reaches) text += ", reaching with the " + spaced(limb_names[index_of(check.limb)]);
  if (check.is_of_tasks) text += check.task ? ", in one task" : ", through the tasks";
  return text;
}

std::string reading_text(const CheckResult& result) {
  if (!result.reading) return "";
  const auto& [value, time, note, forces] = *result.reading;
  if (result.cause == Cause::task_failed) return "a task was not done: " + spaced(note);
  if (!value) return "outside the method's scope: " + note;
  std::string text = fmt::format("{} {}", method_title(result.kind), value_text(result.kind, *value));
  if (!note.empty()) text += ", " + spaced(note);
  if (time && result.kind != CheckKind::time && result.kind != CheckKind::fatigue)
    text += fmt::format(", at {:.1f} s", *time);
  return text;
}

std::string work_text(const Work& work) {
  const Work usual;
  std::vector<std::string> inputs;
  const auto add = [&](bool is_usual, const std::string& text) {
    inputs.push_back(text + (is_usual ? " (default)" : ""));
  };
  add(work.load == usual.load, work.load == usual.load
                                   ? "no load but what is picked up"
                                   : fmt::format("{:g} kg in the left hand and {:g} kg in the right",
                                                 work.load[Side::left], work.load[Side::right]));
  add(work.held == 0, work.held == 0 ? "not held" : fmt::format("held for {:g} s", work.held));
  add(work.per_minute == 0, work.per_minute == 0 ? "not repeated" : fmt::format("{:g} a minute", work.per_minute));
  add(work.hours == usual.hours, fmt::format("a spell of {:g} h", work.hours));
  add(work.coupling == usual.coupling, fmt::format("{} coupling", coupling_names[index_of(work.coupling)]));
  add(!work.has_shocks, work.has_shocks ? "shocks" : "no shocks");
  add(!work.is_rapid, work.is_rapid ? "rapid changes" : "no rapid changes");
  add(!work.arms_are_supported, work.arms_are_supported ? "arms supported" : "arms unsupported");
  std::vector<std::string> angles;
  angles.reserve(threshold_keys.size());
  for (const auto& [key, angle] : threshold_keys)
    angles.push_back(fmt::format("{} {:g}°", spaced(key), degrees(work.thresholds.*angle)));
  return fmt::format("Inputs: {}. Thresholds{}: {}.", fmt::join(inputs, "; "),
                     work.thresholds == usual.thresholds ? " (default)" : "", fmt::join(angles, ", "));
}

std::string why_unscored(const Appraisal& appraisal, CheckKind method) {
  if (method == CheckKind::time) return "there are no tasks";
  if (method == CheckKind::niosh)
    return appraisal.lifts.empty() ? "nothing is lifted"
                                   : fmt::format("outside its scope: {}", appraisal.lifts.front().out_of_scope);
  if (!appraisal.value(CheckKind::rula)) return "outside its scope: the person is on the ground";
  return method == CheckKind::fatigue ? "no time passes" : "the person is not seated";
}

std::string scores_line(const Appraisal& appraisal) {
  std::vector<std::string> figures;
  for (const CheckKind method : all_methods)
    if (const std::optional<double> value = appraisal.value(method))
      figures.push_back(fmt::format("{} {}", method_title(method), value_text(method, *value)));
  return fmt::to_string(fmt::join(figures, "; "));
}

bool is_scored_on_request(const StudyRun& run, std::size_t member) {
  return run.world().crew[member].work != Work{} || std::ranges::any_of(run.compiled.checks, [&](const Check& check) {
           return check.member == member && is_scored(check.kind);
         });
}

Colour severity_colour(double severity) {
  constexpr std::array<Colour, 4> colours{
      {{0.27F, 0.66F, 0.42F}, {0.95F, 0.83F, 0.25F}, {0.95F, 0.53F, 0.13F}, {0.82F, 0.13F, 0.13F}}};
  return severity < 0 ? Colour{0.66F, 0.68F, 0.71F} : colours[static_cast<std::size_t>(std::lround(3 * severity))];
}

}  // namespace crewfit
