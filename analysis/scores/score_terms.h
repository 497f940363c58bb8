#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_array.h"
#include "core/geometry/transform.h"

namespace crewfit {

// clang-format off
/// The angles that have comfort ranges. Every source covers all or most of the first six.
enum class SeatedAngle : std::uint8_t {
  recline, trunk_thigh, knee, ankle, upper_arm, elbow,
  head_flexion, head_side_bend, head_turn, arm_abduction, wrist_flexion, ulnar_deviation, leg_splay, thigh_rotation
};
constexpr std::array<std::string_view, 14> seated_angle_names{
    "recline", "trunk_thigh", "knee", "ankle", "upper_arm", "elbow",
    "head_flexion", "head_side_bend", "head_turn", "arm_abduction", "wrist_flexion", "ulnar_deviation", "leg_splay",
    "thigh_rotation"};
// clang-format on

template <typename T>
using PerSeatedAngle = EnumArray<SeatedAngle, T, seated_angle_names.size()>;

enum class ComfortSource : std::uint8_t { dreyfuss, wolf, rebiffe, porter_gyi };
constexpr std::array<std::string_view, 4> comfort_source_names{"dreyfuss", "wolf", "rebiffe", "porter_gyi"};

/// In degrees.
using ComfortRanges = PerSeatedAngle<std::optional<Range>>;

struct ComfortTerms {
  ComfortSource source = ComfortSource::dreyfuss;
  std::vector<SeatedAngle> angles;  ///< Empty means the first six, and any that are in `own`.
  ComfortRanges own;

  bool operator==(const ComfortTerms&) const = default;
};

/// The parameters of a check by an ergonomic assessment method.
struct ScoreTerms {
  double limit = 0.0;     ///< In the method's own unit.
  bool reaches = false;   ///< Score the posture that reaches the check's target.
  std::string task;       ///< The task to score; empty for all.
  bool of_tasks = false;  ///< Someone who has no tasks is not scored as they stand instead.
  ComfortTerms comfort;
  std::optional<bool> controls_destination;  ///< Instead of the member's.

  bool operator==(const ScoreTerms&) const = default;
};

}  // namespace crewfit
