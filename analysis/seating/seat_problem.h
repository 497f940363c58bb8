#pragma once

#include "analysis/checks/evaluator.h"
#include "analysis/seating/memo.h"

namespace crewfit {

/// The seat search's problem for one member: the bounds that their method leaves free, and the margins at any setting.
/// Results are cached in a memo, and none depends on the order of the calls.
class SeatProblem {
 public:
  /// With a `watch` on the world's scene, the memo also records what each result depends on.
  SeatProblem(const World& world, Frame frame, std::size_t member, std::span<const Check> checks, bool is_alone,
              SeatMemo& memo, QueryWatch* watch);
  SeatProblem(const SeatProblem&) = delete;
  SeatProblem& operator=(const SeatProblem&) = delete;

  /// The search's items are indexed: the member's checks, then room for the body (`room`), limbs on their controls
  /// (`holds`), and no limb cramped (`ease`).
  std::size_t check_count() const { return checks_.size(); }
  std::size_t room() const { return checks_.size(); }
  std::size_t holds() const { return checks_.size() + 1; }
  std::size_t ease() const { return checks_.size() + 2; }
  /// Whether the check has an optimistic bound that is much cheaper than its verdict.
  bool has_bound(std::size_t check) const;
  bool is_primary(std::size_t check) const { return checks_[check]->conditions.is_primary; }
  /// Whether the check fails on strength, which no seat position can mend.
  bool lacks_strength(std::size_t check) const;

  const SettingRange& range() const { return range_; }
  /// The initial setting: drivers' preferred position if a foot is on a pedal, and otherwise zero.
  SeatSetting home();
  /// The nearest setting that the seat can be put to.
  SeatSetting stopped(const SeatSetting& wanted) const;

  Observation observe(const SeatSetting& at, std::size_t item, CheckDetail detail = CheckDetail::verdict);
  /// An item's result in full detail. For `room()` it covers the member's whole fit.
  CheckSummary summary_at(const SeatSetting& at, std::size_t item);
  /// The setting actually taken. It differs from `at` only where the method derives the height.
  SeatSetting taken_at(const SeatSetting& at) { return setting_of(figure_at(at).value); }

 private:
  struct Seated {
    Frame frame;
    std::optional<CheckEvaluator> evaluator;
    Gaps gaps;  ///< The gaps of the queries that the stance depends on.
  };

  template <typename Value, typename Finder>
  const SeatMemo::Entry<Value>& recall(std::map<SeatMemo::Key, SeatMemo::Entry<Value>>& entries,
                                       const SeatMemo::Key& key, const Finder& find);
  CheckEvaluator& evaluator_at(const SeatSetting& at);
  const Skin& skin();
  Observation observe_anew(const SeatSetting& at, std::size_t item, CheckDetail detail);
  Observation observation_of(const SeatSetting& at, std::size_t item, const CheckResult& result) const;
  const Check& check_for(std::size_t item) const { return item < checks_.size() ? *checks_[item] : fit_; }
  bool sets_height(const Check& check) const { return is_lowest_ && check.kind == &over_nose_kind; }
  Frame frame_at(const SeatSetting& setting) const;
  Stance stance_in(const Frame& frame) const;
  Figure figure_anew(const SeatSetting& at) const;
  const SeatMemo::Entry<Figure>& figure_at(const SeatSetting& at);
  Observation ease_of(const SeatSetting& at, const Figure& figure) const;
  SeatSetting free_slope(const LinearMargin& linear_margin, const Control& target, PartId part) const;
  void follow_method();
  double preferred_by(const SeatChoice::Driver& driver) const;
  double lowest_height(const Stance& stance, double forward) const;

  const World& world_;
  const Member& who_;
  Frame frame_;
  std::size_t member_;
  bool is_alone_;
  bool is_lowest_ = false;
  std::vector<const Check*> checks_;
  SettingRange range_;
  Check fit_;
  std::optional<Skin> skin_;
  SeatMemo& memo_;
  QueryWatch* watch_;
  std::map<std::array<double, 5>, Seated> seated_;
};

}  // namespace crewfit
