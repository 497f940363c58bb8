#pragma once

#include <span>

#include "analysis/scores/score_method.h"
#include "core/base/units.h"

namespace crewfit {

struct Appraisal;
struct Check;
enum class CheckDetail : std::uint8_t;
class CheckEvaluator;
struct CheckResult;
struct CheckSpec;
struct Json;
class Keys;
struct Timeline;
struct World;

/// What a check does with its target, which decides how the target's name is resolved.
enum class TargetUse : std::uint8_t { none, reached, seen };
enum class MarginUnit : std::uint8_t { length, angle, score };

/// One kind of check: its keys, its evaluation and its wording. Every function is required unless marked optional.
/// Each kind has a file in kinds/, and a row in check_kinds.cpp there. docs/architecture.md has a worked example.
struct CheckKind {
  std::string_view key;   ///< The key that makes a check one of this kind.
  std::string_view menu;  ///< Its entry in the window's Add menu, if it has one.
  TargetUse target = TargetUse::none;
  MarginUnit unit = MarginUnit::length;
  std::optional<ScoreMethod> method;
  std::string_view blocked = "blocked by";         ///< Goes before the name of the part that is in the way.
  std::string_view over_limit = "past its limit";  ///< What `Cause::over_limit` means for this kind.
  /// Whether the seat search may take the margin as concave in the seat's position. Otherwise it assumes only that the
  /// margin changes no faster than the seat moves.
  bool is_concave = false;

  /// Declares `key` and the kind's other keys.
  void (*keys)(Keys&, CheckSpec&) = nullptr;
  /// Gives a check that is added in the window its name and first settings. `site` names its target.
  void (*suggest)(CheckSpec&, const std::string& site) = nullptr;
  /// Optional. Says why the check makes no sense in its scene, or gives nothing.
  std::string_view (*fault)(const Check&) = nullptr;

  /// Makes the verdict and the margin.
  CheckResult (*evaluate)(CheckEvaluator&, const Check&, CheckDetail) = nullptr;
  /// Optional. Makes them over the member's tasks instead, for a check that `is_of_tasks`.
  CheckResult (*evaluate_in_tasks)(const World&, const Timeline&, const Check&, const Appraisal&) = nullptr;

  /// For a check that the study does not name.
  std::string (*name)(const Check&, const std::string& target) = nullptr;
  std::string (*requirement_text)(const Check&, Units) = nullptr;
  std::string (*failure_text)(const World&, const CheckResult&) = nullptr;
  /// What was found, whatever the verdict, or an empty text.
  std::string (*detail_text)(const World&, const CheckResult&, Units) = nullptr;
  /// Optional. Adds the kind's own figures to results.json.
  void (*add_results)(Json&, const World&, const Check&, const CheckResult&) = nullptr;

  bool has_target() const { return target != TargetUse::none; }
};

/// Every kind, in the order of the menu and the schema.
std::span<const CheckKind* const> check_kinds();

// The kinds that the seat search and the pictures treat specially.
extern const CheckKind reach_kind;
extern const CheckKind see_kind;
extern const CheckKind over_nose_kind;
extern const CheckKind clear_kind;
const CheckKind& score_kind(ScoreMethod method);

}  // namespace crewfit
