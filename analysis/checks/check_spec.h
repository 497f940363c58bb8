#pragma once

#include <any>

#include "analysis/checks/check_kind.h"
#include "analysis/scores/score_terms.h"
#include "core/io/reference.h"
#include "kinematics/body/grips.h"
#include "smartobjects/seat.h"

namespace crewfit {

/// The settings that only one kind of check has, in a struct that the kind defines.
class CheckTerms {
 public:
  template <typename Terms>
  Terms& as() {
    if (value_.type() != typeid(Terms)) value_ = Terms{};
    equal_ = [](const std::any& a, const std::any& b) {
      return std::any_cast<const Terms&>(a) == std::any_cast<const Terms&>(b);
    };
    return std::any_cast<Terms&>(value_);
  }

  template <typename Terms>
  const Terms& as() const {
    static const Terms usual;
    const auto* const held = std::any_cast<Terms>(&value_);
    return held != nullptr ? *held : usual;
  }

  bool operator==(const CheckTerms& other) const {
    return value_.type() == other.value_.type() && (!value_.has_value() || equal_(value_, other.value_));
  }

 private:
  std::any value_;
  bool (*equal_)(const std::any&, const std::any&) = nullptr;
};

/// A check's overrides of its member's starting conditions, and its priority.
struct CheckConditions {
  std::optional<Harness> harness;
  std::optional<SittingPosture> sitting;
  bool may_stretch = true;
  bool is_primary = false;  ///< The seat search satisfies it before the other checks.

  bool operator==(const CheckConditions&) const = default;
};

/// The control that each hand and foot is on, in the order of `LimbId`.
using HoldingSpec = std::array<std::optional<TargetSpec>, all_limbs.size()>;

struct LiftSpec {
  TargetSpec from;
  TargetSpec to;
  double kilograms = 0.0;
  std::optional<double> per_minute;
  std::optional<bool> controls_destination;

  bool operator==(const LiftSpec&) const = default;
};

/// A check as the study states it. Its names are resolved when the study is compiled, which gives a `Check`.
struct CheckSpec {
  std::string name;            ///< If empty, the kind gives one.
  std::vector<Reference> who;  ///< If empty, the whole crew.
  TargetSpec target;
  std::optional<LimbId> limb;
  std::optional<Grip> grip;
  Origin origin;

  const CheckKind* kind = &reach_kind;
  CheckTerms terms;
  std::optional<HoldingSpec> holding;  ///< Overrides the member's held controls.
  std::vector<Reference> mirror;
  std::vector<Reference> only;
  std::vector<Reference> but;
  std::string shared_from;  ///< The requirements file, if it came from one. Such a check is not saved with the study.
  ScoreTerms score;
  CheckConditions conditions;
  std::optional<TargetSpec> seeing;
  std::size_t zone = 0;               ///< If not 0, expands to a reach check of each site in this reach zone.
  std::vector<Reference> sites;       ///< Patterns that narrow the zone's sites.
  std::optional<TargetSpec> bearing;  ///< Where the other hand leans.
  std::optional<TargetSpec> tool;     ///< The site at the tool's tip.
  std::optional<double> swing;
  std::vector<LiftSpec> lifts;
  std::string source;  ///< Where its limit comes from. If empty, reports call the limit an assumption.

  bool reaches() const { return kind->target == TargetUse::reached || score.reaches; }
  bool operator==(const CheckSpec&) const = default;
};

/// The keys of every check, and those of its kind.
void check_keys(Keys& keys, CheckSpec& check);
void holding_keys(Keys& keys, HoldingSpec& holding);
/// For a kind in which a limb goes to the target.
void limb_keys(Keys& keys, CheckSpec& check);

}  // namespace crewfit
