#pragma once

#include <list>
#include <map>

#include "analysis/checks/body_fit.h"
#include "analysis/checks/reach_check.h"
#include "kinematics/skin/posed_skin.h"
#include "reach/query/working_posture.h"

namespace crewfit {

/// Evaluates any kind of check for one person at one seat position. It caches what checks share, such as postures and
/// reach maps, and is not thread-safe.
class CheckEvaluator {
 public:
  /// `world`, `frame` and `skin` must outlive the evaluator.
  CheckEvaluator(const World& world, const Frame& frame, std::size_t member, Stance stance, const Skin& skin);

  /// `detail` mainly affects reaches. Other checks always get their full margin.
  CheckResult evaluate(const Check& check, CheckDetail detail = CheckDetail::whole);
  /// Also completes the posture for drawing, such as by turning the head to the target.
  CheckResult evaluate_for_display(const Check& check);

  const Stance& stance() const { return contexts_.front().stance; }
  const BodyFit& fit();

 private:
  /// The cached state for one working posture.
  struct PostureContext {
    WorkingTerms terms;
    Stance stance;
    std::map<std::tuple<LimbId, Grip, bool>, ReachEvaluator> evaluators;
    std::optional<PosedSkin> skin;
    std::optional<Stance> knees_ahead;
    std::optional<PosedSkin> skin_with_knees_ahead;
  };

  WorkingTerms terms_of(const Check& check) const;
  PostureContext& context_for(const WorkingTerms& terms);
  std::optional<LostHold> hold_lost_in(const Check& check, const PostureContext& context) const;
  const ReachEvaluator& evaluator_for(const Check& check, PostureContext& context) const;
  CheckResult evaluate_reach(const Check& check, PostureContext& context, CheckDetail detail) const;
  CheckResult evaluate_clearance_from(const Check& check, PostureContext& context) const;
  CheckResult evaluate_clearance_without_ducking(const Check& check, PostureContext& context, CheckDetail detail);
  CheckResult evaluate_score_from(const Check& check, PostureContext& context) const;
  CheckResult evaluate_score_reaching(const Check& check, PostureContext& context) const;
  Vec3 shift_of(const Control& control) const { return control_shift(world_, frame_, control, member_); }

  const World& world_;
  const Frame& frame_;
  std::size_t member_;
  const Skin& skin_;
  std::list<PostureContext> contexts_;
  std::optional<BodyFit> fit_;
};

}  // namespace crewfit
