#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "analysis/scores/score_terms.h"
#include "smartobjects/seat.h"

// The parameters of a check that do not refer to the scene.
namespace crewfit {

enum class CheckKind : std::uint8_t {
  reach,
  see,
  over_nose,
  clear,
  rula,
  reba,
  owas,
  niosh,
  back,
  strength,
  endurance,
  fatigue,
  comfort,
  time
};
constexpr std::array<std::string_view, 14> check_kind_names{"reach",     "see",     "over_nose", "clear", "rula",
                                                            "reba",      "owas",    "niosh",     "back",  "strength",
                                                            "endurance", "fatigue", "comfort",   "time"};

/// Whether the check is an ergonomic assessment method. Its margin is then in that method's unit.
constexpr bool is_scored(CheckKind kind) { return kind >= CheckKind::rula; }
constexpr bool needs_tasks(CheckKind kind) { return kind == CheckKind::niosh || kind == CheckKind::time; }

constexpr bool has_target(CheckKind kind) { return kind == CheckKind::reach || kind == CheckKind::see; }

/// Whether the check is of vision. Its margin is then an angle.
constexpr bool is_of_vision(CheckKind kind) { return kind == CheckKind::see || kind == CheckKind::over_nose; }

/// A check's overrides of its member's starting conditions, and its priority.
struct CheckConditions {
  std::optional<Harness> harness;
  std::optional<SittingPosture> sitting;
  bool may_stretch = true;
  bool is_primary = false;  ///< The seat search satisfies it before the other checks.

  bool operator==(const CheckConditions&) const = default;
};

struct SightTerms {
  bool needs_both_eyes = false;
  bool head_may_turn = true;
  double share = 0.0;  ///< The fraction of a display that must be visible.
  /// Over the nose: the required down-vision angle. Otherwise: the least angle between line of sight and surface.
  double angle = 0.0;
  std::optional<Range> distance;

  bool operator==(const SightTerms&) const = default;
};

// clang-format off
/// Paired regions come in threes: both, left, right.
enum class BodyRegion : std::uint8_t {
  head, chest, belly, hips, shoulders, left_shoulder, right_shoulder, elbows, left_elbow, right_elbow, thighs,
  left_thigh, right_thigh, knees, left_knee, right_knee, shins, left_shin, right_shin
};
constexpr std::array<std::string_view, 19> body_region_names{
    "head", "chest", "belly", "hips", "shoulders", "left_shoulder", "right_shoulder", "elbows", "left_elbow",
    "right_elbow", "thighs", "left_thigh", "right_thigh", "knees", "left_knee", "right_knee", "shins", "left_shin",
    "right_shin"};
// clang-format on

struct ClearanceTerms {
  BodyRegion region = BodyRegion::head;
  double by = 0.0;
  Vec3 sweep = Vec3::Zero();   ///< A translation to sweep the body along, in the seat's or the heading's frame.
  bool through_travel = true;  ///< Moving parts are tried through their ranges.

  bool operator==(const ClearanceTerms&) const = default;
};

}  // namespace crewfit
