#pragma once

#include "analysis/checks/examinee.h"
#include "analysis/seating/memo.h"

namespace crewfit {

/// One member trying seat positions, as far as their method of choosing leaves them free to. It keeps what it
/// finds in a memo, and no answer depends on what was asked before.
class Sitter {
 public:
  /// With a watch on the world's scene, the memo also learns what each answer depends on.
  Sitter(const World& world, Frame frame, std::size_t member, std::span<const Check> checks, bool is_alone,
         SeatMemo& memo, QueryWatch* watch);
  Sitter(const Sitter&) = delete;
  Sitter& operator=(const Sitter&) = delete;

  /// What the search weighs: each of the member's own checks, room for the body, the working posture, and
  /// whether no limb of that is cramped.
  std::size_t check_count() const { return checks_.size(); }
  std::size_t room() const { return checks_.size(); }
  std::size_t holds() const { return checks_.size() + 1; }
  std::size_t ease() const { return checks_.size() + 2; }
  /// Whether it has a bound that is much quicker than its verdict.
  bool has_bound(std::size_t check) const;
  bool is_primary(std::size_t check) const { return checks_[check]->conditions.is_primary; }
  /// No seat position gives anyone strength.
  bool lacks_strength(std::size_t check) const;

  const SettingRange& range() const { return range_; }
  /// Where they would sit with nothing to please: as drivers do if their feet are on pedals, and otherwise at zero.
  Setting home();
  /// The nearest setting that the seat can be put to.
  Setting stopped(const Setting& wanted) const;

  Observation observe(const Setting& at, std::size_t item, Judging judging = Judging::verdict);
  /// In full. For `room` it is of the whole of their fit.
  Mark mark_at(const Setting& at, std::size_t item);
  /// The same setting, but for a height that follows from the rest.
  Setting taken_at(const Setting& at) { return setting_of(figure_at(at).value); }

 private:
  struct Seated {
    Frame frame;
    std::optional<Examinee> examinee;
    Gaps gaps;  ///< Of the queries that its stance depends on.
  };

  template <typename Value, typename Finder>
  const SeatMemo::Entry<Value>& recall(std::map<SeatMemo::Key, SeatMemo::Entry<Value>>& entries,
                                       const SeatMemo::Key& key, const Finder& find);
  Examinee& examinee_at(const Setting& at);
  const Skin& skin();
  Observation observe_anew(const Setting& at, std::size_t item, Judging judging);
  Observation observation_of(const Setting& at, std::size_t item, const CheckResult& result) const;
  const Check& check_for(std::size_t item) const { return item < checks_.size() ? *checks_[item] : fit_; }
  bool sets_height(const Check& check) const { return is_lowest_ && check.kind == CheckKind::over_nose; }
  Frame frame_at(const Setting& setting) const;
  Stance stance_in(const Frame& frame) const;
  Figure figure_anew(const Setting& at) const;
  const SeatMemo::Entry<Figure>& figure_at(const Setting& at);
  Observation ease_of(const Setting& at, const Figure& figure) const;
  Setting free_slope(const Leeway& leeway, const Control& target, PartId part) const;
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
