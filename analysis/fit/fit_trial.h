#pragma once

#include "analysis/seating/memo.h"
#include "core/base/progress.h"

namespace crewfit {

struct Participant {
  std::string id;
  Sex sex = Sex::female;
  Dimensions dimensions;  ///< Those that were measured.
  double weight = 1.0;    ///< How many people they stand for.
};

struct Fitting {
  Verdict verdict = Verdict::unsolved;  ///< Unsolved only if no check failed.
  Setting setting = Setting::Zero();
  std::vector<Mark> marks;

  bool fits() const { return marks.back().verdict == Verdict::pass; }
  bool is_marginal() const { return verdict == Verdict::pass && std::ranges::any_of(marks, &Mark::is_marginal); }
  double least_leeway() const;
};

/// What lets a later trial of the same people solve again only what a move could have altered.
struct TrialMemo {
  std::vector<Box> boxes;  ///< Round the controls.
  std::vector<SeatMemo> people;
};

/// Many people, each in turn in one member's place.
struct FitTrial {
  World world;
  std::size_t member = 0;
  std::vector<Check> checks;              ///< That member's, and last that they fit.
  std::vector<Fitting> fittings;          ///< In the people's order.
  Frame others;                           ///< Where the rest of the crew were.
  std::shared_ptr<const TrialMemo> memo;  ///< If it was asked for.
};

/// With the member's kit, joint ranges and age.
std::shared_ptr<const Body> body_for(const Participant& person, const Member& member);

/// Hears each person's verdict as it is found, from any thread.
using VerdictListener = std::function<void(std::size_t person, Verdict verdict)>;

struct TrialOptions {
  VerdictListener listener;
  bool keeps_memo = false;
  /// A trial of the same people, in a study that differs only in where things are. No result depends on it.
  const FitTrial* earlier = nullptr;
  bool is_lazy = true;  ///< As for the seat search.
};

/// The other crew stay where they would sit alone. People are tried in a shuffled order, so that those who are done at
/// any moment stand for the rest.
FitTrial try_people(const World& world, std::size_t member, std::span<const Check> checks,
                    std::span<const Participant> people, Progress* progress = nullptr,
                    const TrialOptions& options = {});

}  // namespace crewfit
