#pragma once

#include "app/render/draw_list.h"
#include "app/render/staging/showing.h"
#include "study/run/run_study.h"

namespace crewfit {

/// A figure's mesh in a method's colours, kept for as long as neither changes.
class ScoredFigure {
 public:
  std::shared_ptr<const Mesh> of(const std::shared_ptr<const Mesh>& plain, const PerJoint<double>& severities);

 private:
  std::shared_ptr<const Mesh> plain_;
  PerJoint<double> severities_{};
  std::shared_ptr<const Mesh> coloured_;
};

void add_score_legend(CheckKind method, const Scores& scores, DrawList& list);

/// A check by a method is shown in its colours and, if it is of tasks, at its worst moment.
Showing with_score_of_check(const StudyRun& run, Showing showing);

}  // namespace crewfit
