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
class Examinee {
 public:
  /// `world`, `frame` and `skin` must outlive the evaluator.
  Examinee(const World& world, const Frame& frame, std::size_t member, Stance stance, const Skin& skin);

  /// `detail` mainly affects reaches. Other checks always get their full margin.
  CheckResult judge(const Check& check, Judging judging = Judging::whole);
  /// Also completes the posture for drawing, such as by turning the head to the target.
  CheckResult judge_for_show(const Check& check);

  const Stance& stance() const { return attitudes_.front().stance; }
  const BodyFit& fit();

 private:
  /// The cached state for one working posture.
  struct Attitude {
    WorkingTerms terms;
    Stance stance;
    std::map<std::tuple<LimbId, Grip, bool>, ReachEvaluator> evaluators;
    std::optional<PosedSkin> skin;
    std::optional<Stance> knees_ahead;
    std::optional<PosedSkin> skin_with_knees_ahead;
  };

  WorkingTerms terms_of(const Check& check) const;
  Attitude& attitude_for(const WorkingTerms& terms);
  std::optional<LostHold> hold_lost_in(const Check& check, const Attitude& attitude) const;
  const ReachEvaluator& evaluator_for(const Check& check, Attitude& attitude) const;
  CheckResult judge_reach(const Check& check, Attitude& attitude, Judging judging) const;
  CheckResult judge_clearance_from(const Check& check, Attitude& attitude) const;
  CheckResult judge_clearance_without_ducking(const Check& check, Attitude& attitude, Judging judging);
  CheckResult judge_score_from(const Check& check, Attitude& attitude) const;
  CheckResult judge_score_reaching(const Check& check, Attitude& attitude) const;
  Vec3 shift_of(const Control& control) const { return control_shift(world_, frame_, control, member_); }

  const World& world_;
  const Frame& frame_;
  std::size_t member_;
  const Skin& skin_;
  std::list<Attitude> attitudes_;
  std::optional<BodyFit> fit_;
};

}  // namespace crewfit
