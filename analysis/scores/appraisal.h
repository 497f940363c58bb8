#pragma once

#include "analysis/scores/exposure.h"
#include "analysis/scores/fatigue.h"
#include "analysis/scores/lifting.h"
#include "analysis/scores/observer.h"
#include "analysis/scores/scores.h"

namespace crewfit {

/// The scores at one instant, which hold until the next.
struct Moment {
  double time = 0.0;
  std::array<std::optional<float>, instant_methods.size()> values;
  LoggedAngles angles{};  ///< NaN where a capture lacks the part.

  std::optional<double> value(ScoreMethod method) const;
};

/// A time-and-motion summary, in seconds and metres.
struct TimeUse {
  double seconds = 0.0;
  double walking = 0.0;
  double idle = 0.0;
  double walked = 0.0;
  PerSide<double> hand_travel{};  ///< Not counting walks.
};

/// The ergonomic assessment of one person's tasks, or else their posture, by every method.
struct Appraisal {
  std::vector<Moment> moments;
  std::vector<Lift> lifts;
  std::optional<Fatigue> fatigue;  ///< Empty if no time passes.
  std::vector<TimeUse> tasks;
  TimeUse whole;  ///< From the start to the end of the last task.
  Exposure exposure;
  std::string_view unseen;  ///< A limb or the trunk that a capture lacks for a time, which then has no scores.

  /// The worst instant by a method, or null if it applies to none. Ties go to the greater back compression.
  const Moment* worst(ScoreMethod method, const Range& time = {0, 1e12}) const;

  /// A method's worst value over the whole timeline.
  std::optional<double> value(ScoreMethod method) const;
};

Appraisal appraise(const World& world, const Timeline& timeline, std::size_t member,
                   const ComfortRanges& ranges = ranges_for({}));

}  // namespace crewfit
