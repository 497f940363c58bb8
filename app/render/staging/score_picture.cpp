#include "app/render/staging/score_picture.h"

#include <fmt/format.h>

#include "report/wording/score_wording.h"

namespace crewfit {

std::shared_ptr<const Mesh> ScoredFigure::of(const std::shared_ptr<const Mesh>& plain,
                                             const PerJoint<double>& severities) {
  if (plain == plain_ && severities == severities_) return coloured_;
  Mesh mesh = *plain;
  std::ranges::transform(skin_vertex_bones(), mesh.colours.begin(),
                         [&](Joint carrier) { return severity_colour(severities[carrier]); });
  plain_ = plain;
  severities_ = severities;
  return coloured_ = std::make_shared<const Mesh>(std::move(mesh));
}

void add_score_legend(ScoreMethod method, const Scores& scores, DrawList& list) {
  const std::optional<double> value = scores.value(method);
  list.legend.push_back(
      {fmt::format("{} {}", method_title(method), value ? value_text(method, *value) : "does not apply"),
       severity_colour(value ? severity_of(method, *value) : -1)});
  constexpr std::array<std::string_view, 4> part_scores{"a part that scores 1", "2", "3", "4 or more"};
  for (std::size_t level = 0; value && level < part_scores.size(); ++level)
    list.legend.push_back(
        {fmt::format("    {}", (method <= ScoreMethod::reba ? part_scores : level_names(method))[level]),
         severity_colour(static_cast<double>(level) / 3)});
}

ViewOptions with_score_of_check(const StudyRun& run, ViewOptions options) {
  const std::optional<Rating> reading = options.check ? run.assessment.results[*options.check].reading : std::nullopt;
  if (!reading) return options;
  const std::optional<ScoreMethod> method = run.compiled.checks[*options.check].kind->method;
  // A lifting index is of the whole lift, so it colours no part of the body.
  if (method != ScoreMethod::niosh) options.score = method;
  options.time = reading->time;
  if (options.time && method) options.check.reset();
  return options;
}

}  // namespace crewfit
