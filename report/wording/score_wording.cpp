#include "report/wording/score_wording.h"

#include <fmt/format.h>

#include "report/wording/wording.h"

namespace crewfit {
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
  add(work.coupling == usual.coupling, work.coupling
                                           ? fmt::format("{} coupling", coupling_names[index_of(*work.coupling)])
                                           : "fair coupling, or poor between flat palms");
  add(work.controls_destination, work.controls_destination ? "loads guided into place" : "loads dropped into place");
  add(!work.has_shocks, work.has_shocks ? "shocks" : "no shocks");
  add(!work.is_rapid, work.is_rapid ? "rapid changes" : "no rapid changes");
  add(!work.arms_are_supported, work.arms_are_supported ? "arms supported" : "arms unsupported, unless they hang");
  std::vector<std::string> angles;
  angles.reserve(threshold_keys.size());
  for (const auto& [key, angle] : threshold_keys)
    angles.push_back(fmt::format("{} {:g}°", spaced(key), degrees(work.thresholds.*angle)));
  return fmt::format("Inputs: {}. Thresholds{}: {}.", fmt::join(inputs, "; "),
                     work.thresholds == usual.thresholds ? " (default)" : "", fmt::join(angles, ", "));
}

std::string why_unscored(const Appraisal& appraisal, ScoreMethod method) {
  if (method == ScoreMethod::time) return "there are no tasks";
  if (method == ScoreMethod::niosh)
    return appraisal.lifts.empty() ? "nothing is lifted"
                                   : fmt::format("outside its scope: {}", appraisal.lifts.front().out_of_scope);
  if (!appraisal.unseen.empty())
    return fmt::format("the capture has too few markers on the {}", spaced(appraisal.unseen));
  if (method == ScoreMethod::owas) return "outside its scope: it has no code for lying";
  return method == ScoreMethod::fatigue ? "no time passes" : "the person is not seated";
}

std::string scores_line(const Appraisal& appraisal) {
  std::vector<std::string> figures;
  for (const ScoreMethod method : all_methods)
    if (const std::optional<double> value = appraisal.value(method))
      figures.push_back(fmt::format("{} {}", method_title(method), value_text(method, *value)));
  return fmt::to_string(fmt::join(figures, "; "));
}

bool is_scored_on_request(const StudyRun& run, std::size_t member) {
  return run.world().crew[member].work != Work{} || std::ranges::any_of(run.compiled.checks, [&](const Check& check) {
           return check.member == member && check.kind->method;
         });
}

Colour severity_colour(double severity) {
  constexpr std::array<Colour, 4> colours{
      {{0.27F, 0.66F, 0.42F}, {0.95F, 0.83F, 0.25F}, {0.95F, 0.53F, 0.13F}, {0.82F, 0.13F, 0.13F}}};
  return severity < 0 ? plain_colour : colours[static_cast<std::size_t>(std::lround(3 * severity))];
}

}  // namespace crewfit
