#pragma once

#include "app/render/draw_list.h"
#include "app/render/staging/view_options.h"
#include "study/run/run_study.h"

namespace crewfit {

/// Colours a figure's mesh by the severity at each joint, and caches it until the mesh or the severities change.
class ScoredFigure {
 public:
  std::shared_ptr<const Mesh> of(const std::shared_ptr<const Mesh>& plain, const PerJoint<double>& severities);

 private:
  std::shared_ptr<const Mesh> plain_;
  PerJoint<double> severities_{};
  std::shared_ptr<const Mesh> coloured_;
};

void add_score_legend(ScoreMethod method, const Scores& scores, DrawList& list);

/// If the shown check is a score, colours by its method and, for a score of tasks, shows the worst moment.
ViewOptions with_score_of_check(const StudyRun& run, ViewOptions options);

}  // namespace crewfit
