#pragma once

#include "analysis/seating/memo.h"
#include "core/base/progress.h"

namespace crewfit {

struct Participant {
  std::string id;
  Sex sex = Sex::female;
  Dimensions dimensions;  ///< Only the measured ones.
  double weight = 1.0;    ///< The sampling weight.
};

/// One person's result in a trial: their seat setting and each check's outcome there.
struct Fitting {
  Verdict verdict = Verdict::unsolved;  ///< Unsolved only if no check failed.
  SeatSetting setting = SeatSetting::Zero();
  std::vector<CheckSummary> summaries;

  bool fits() const { return summaries.back().verdict == Verdict::pass; }
  bool is_marginal() const {
    return verdict == Verdict::pass && std::ranges::any_of(summaries, &CheckSummary::is_marginal);
  }
};

/// The caches that let a later trial of the same people solve only what a move could have altered.
struct TrialMemo {
  std::vector<Box> boxes;  ///< The watched boxes, round the controls.
  std::vector<SeatMemo> people;
};

/// A virtual fitting trial: many people, each tried in turn in one member's place.
struct FitTrial {
  World world;
  std::size_t member = 0;
  std::vector<Check> checks;              ///< That member's checks, then the fit check.
  std::vector<Fitting> fittings;          ///< In the people's order.
  Frame others;                           ///< Where the rest of the crew were.
  std::shared_ptr<const TrialMemo> memo;  ///< Null unless `keeps_memo` was set.
};

/// The person's body, with the member's kit, joint ranges and age.
std::shared_ptr<const Body> body_for(const Participant& person, const Member& member);

/// Called with each person's verdict as it is found, from any thread.
using VerdictListener = std::function<void(std::size_t person, Verdict verdict)>;

struct TrialOptions {
  VerdictListener listener;
  bool keeps_memo = false;
  /// A trial of the same people whose study differs only in where things are. Its caches save time and change nothing.
  const FitTrial* earlier = nullptr;
  bool is_lazy = true;  ///< See `SeatSearchOptions`.
};

/// Runs a fit trial. The other crew stay where they would sit alone. People are tried in a shuffled order, so that
/// those finished at any moment are a random sample.
FitTrial try_people(const World& world, std::size_t member, std::span<const Check> checks,
                    std::span<const Participant> people, Progress* progress = nullptr,
                    const TrialOptions& options = {});

}  // namespace crewfit
