#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "analysis/scores/score_terms.h"
#include "smartobjects/seat.h"

// What a check asks, as far as that names nothing in the scene.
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

/// Such a check is by one of the ergonomists' methods, and its margin is in that method's unit.
constexpr bool is_scored(CheckKind kind) { return kind >= CheckKind::rula; }
constexpr bool needs_tasks(CheckKind kind) { return kind == CheckKind::niosh || kind == CheckKind::time; }

constexpr bool has_target(CheckKind kind) { return kind == CheckKind::reach || kind == CheckKind::see; }

/// Such a check's margin is an angle.
constexpr bool is_of_vision(CheckKind kind) { return kind == CheckKind::see || kind == CheckKind::over_nose; }

/// How a check is made, where that differs from how its member starts, and what it counts for.
struct CheckConditions {
  std::optional<Harness> harness;
  std::optional<SittingPosture> sitting;
  bool may_stretch = true;
  bool is_primary = false;  ///< The seat is set for it before the rest.

  bool operator==(const CheckConditions&) const = default;
};

struct SightTerms {
  bool needs_both_eyes = false;
  bool head_may_turn = true;
  double share = 0.0;  ///< Of a display, that must be visible.
  /// Over the nose, how far down the view must go. Otherwise the least angle between the line of sight and the face.
  double angle = 0.0;
  std::optional<Range> distance;

  bool operator==(const SightTerms&) const = default;
};

// clang-format off
/// Each pair comes as both, the left and the right.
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
  Vec3 sweep = Vec3::Zero();   ///< The body is carried this far, in its seat's frame or the way that it faces.
  bool through_travel = true;  ///< Moving parts are tried through their ranges.

  bool operator==(const ClearanceTerms&) const = default;
};

}  // namespace crewfit
