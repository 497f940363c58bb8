#include "analysis/seating/seat_search.h"

#include <ranges>

#include "analysis/seating/seat_problem.h"

namespace crewfit {
namespace {

/// In metres: the least predicted gain worth trying, and the least distance from a setting already tried.
constexpr double worthwhile = 0.0008;

/// Margins within this many metres are equal.
constexpr double tie = 0.0005;

/// For someone who fits nowhere, the metres of their best margin that may be given up for later objectives.
constexpr double misfit_slack = 0.001;

/// The penalty weight of a constraint, relative to a check, in the linear program.
constexpr double constraint_weight = 100.0;

/// A setting's lexicographic merit, most important first.
struct Merit {
  std::pair<int, int> passes{-1, -1};  ///< How many primary checks pass, and how many others.
  double least = -any_depth;           ///< The least of the margins that count.

  bool beats(const Merit& other, double by) const {
    return passes != other.passes ? passes > other.passes : least > other.least + by;
  }
};

/// Sequential linear programming on surrogate models. Most margins are nearly linear in the setting, so a few
/// observations find the optimum. Where a limb is blocked or cramped, it falls back on a grid search of the travel.
class SeatSearch {
 public:
  SeatSearch(SeatProblem& problem, const Progress* progress)
      : problem_(&problem),
        progress_(progress),
        details_(problem.ease() + 1, CheckDetail::verdict),
        surrogates_(problem.ease() + 1),
        best_at_(problem.home()) {}

  /// Sets the detail at which a check is evaluated. Call it before the check is first observed.
  void set_detail(std::size_t check, CheckDetail detail) { details_[check] = detail; }
  Observation seen_at(const SeatSetting& at, std::size_t item) const {
    return problem_->observe(at, item, details_[item]);
  }

  const SeatSetting& best() const { return best_at_; }

  /// Moves until this item passes, or else to where it comes nearest. Returns whether it passed.
  bool seek_feasible(std::size_t item) {
    is_seeking_feasible_ = true;
    explore({item}, {});
    return best_.passes != std::pair(0, 0);
  }

  /// Adds a constraint: this item must still pass or, if it fails at the best setting, must not get worse.
  void constrain(std::size_t item) {
    const Observation seen = seen_at(best_at_, item);
    constraints_.push_back({item, seen.passes ? 0.0 : seen.linear_margin - misfit_slack});
  }

  void optimise(std::vector<std::size_t> checks, std::span<const SeatSetting> seeds) {
    is_seeking_feasible_ = false;
    explore(std::move(checks), seeds);
    // Lexicographic maximin: spend the freedom that the least margin leaves on the next least.
    const SeatSetting peak = peak_of(passing_, best_at_, problem_->range(), static_cast<int>(passing_.size()) + 2);
    best_.least -= 2 * tie;
    if ((peak - best_at_).norm() > 0.005) visit(peak);
  }

  /// Moves the best setting towards `home` by bisection, as far as the constraints hold.
  void bisect_towards(SeatSetting home) {
    while ((best_at_ - home).norm() > 0.004) {
      const SeatSetting middle = problem_->stopped((best_at_ + home) / 2);
      if (middle == best_at_ || middle == home) return;
      (keeps_constraints(middle) ? best_at_ : home) = middle;
    }
  }

 private:
  struct Constraint {
    std::size_t item;
    double floor;
  };

  Observation observe(const SeatSetting& at, std::size_t item) {
    const Observation seen = seen_at(at, item);
    surrogates_[item].add(seen);
    return seen;
  }

  bool keeps_constraints(const SeatSetting& at) {
    // Newest first, since it is the likeliest to be violated.
    return std::ranges::all_of(std::views::reverse(constraints_), [&](const Constraint& constraint) {
      const Observation seen = observe(at, constraint.item);
      return seen.passes || seen.linear_margin > constraint.floor;
    });
  }

  void count(std::size_t item, bool passes, double linear_margin, Merit& merit) const {
    if (passes)
      ++(item < problem_->check_count() && problem_->is_primary(item) ? merit.passes.first : merit.passes.second);
    if (passes || is_seeking_feasible_) merit.least = std::min(merit.least, linear_margin);
  }

  /// Evaluates a setting and keeps it if it is the best. Likely failures go first, so that it can stop early.
  void visit(const SeatSetting& at) {
    tried_.push_back(at);
    // While seeking a check's feasibility, test the constraints only where the check passes.
    const bool is_short = is_seeking_feasible_ && items_[0] < problem_->check_count() && !observe(at, items_[0]).passes;
    if (!is_short && !keeps_constraints(at)) return;
    std::vector<std::size_t> order = items_;
    std::ranges::stable_sort(order, {}, [&](std::size_t item) { return surrogates_[item].likely(at); });
    Merit merit{{0, 0}, any_depth};
    std::vector<std::size_t> passing;
    for (std::size_t i = 0; i < order.size(); ++i) {
      const Observation seen = observe(at, order[i]);
      count(order[i], seen.passes, seen.linear_margin, merit);
      if (seen.passes) passing.push_back(order[i]);
      Merit at_best = merit;
      for (const std::size_t left : std::span(order).subspan(i + 1)) count(left, true, any_depth, at_best);
      if (!at_best.beats(best_, is_seeking_feasible_ ? 1e-5 : tie)) return;
    }
    std::ranges::sort(passing);
    std::tie(best_, best_at_, passing_) = std::tuple(merit, at, std::move(passing));
  }

  /// The merit predicted by one of the surrogate's estimates.
  Merit merit_at(const SeatSetting& at, double (SurrogateModel::*estimate)(const SeatSetting&) const) const {
    for (const auto& [item, floor] : constraints_)
      if ((surrogates_[item].*estimate)(at) <= floor) return {};
    Merit merit{{0, 0}, any_depth};
    for (const std::size_t item : items_) {
      const double linear_margin = (surrogates_[item].*estimate)(at);
      count(item, linear_margin > 0, linear_margin, merit);
    }
    return merit;
  }

  /// The setting that maximises the least smooth margin of these items, a millimetre inside the constraints.
  SeatSetting peak_of(std::span<const std::size_t> items, const SeatSetting& from, const SettingRange& range,
                      int stages = 3) const {
    std::vector<AffineFunction> affines;
    for (const auto& [item, floor] : constraints_) {
      const std::size_t first = affines.size();
      surrogates_[item].add_affine_terms(from, affines);
      for (AffineFunction& one : std::span(affines).subspan(first))
        one = {constraint_weight * (one.value - floor - 0.001), constraint_weight * one.slope};
    }
    for (const std::size_t item : items) surrogates_[item].add_affine_terms(from, affines);
    return problem_->stopped(from + maximin(affines, range.low - from, range.high - from, stages, tie / 4));
  }

  /// The maximin settings of all items, of the passing ones, of those plus each failing one, and of the primary ones.
  std::vector<SeatSetting> peaks() const {
    std::vector<SeatSetting> found{peak_of(items_, best_at_, problem_->range())};
    if (passing_.size() == items_.size()) return found;
    found.push_back(peak_of(passing_, best_at_, problem_->range()));
    std::vector<std::size_t> primary;
    for (const std::size_t item : items_) {
      if (item < problem_->check_count() && problem_->is_primary(item)) primary.push_back(item);
      if (std::ranges::binary_search(passing_, item)) continue;
      std::vector<std::size_t> more = passing_;
      more.push_back(item);
      found.push_back(peak_of(more, best_at_, problem_->range()));
    }
    found.push_back(peak_of(primary, best_at_, problem_->range()));
    return found;
  }

  /// A 5 mm grid over the seat's travel, or coarser for a long one, with the adjusters optimised at each point.
  std::vector<SeatSetting> lattice() const {
    const SettingRange& range = problem_->range();
    const Vec2 size = (range.high - range.low).head<2>();
    const double spacing = std::max({0.005, std::sqrt(size.prod() / 900), size.maxCoeff() / 100});
    const Eigen::Array2i steps = (size.array() / spacing - 1e-6).ceil().max(0).cast<int>();
    const bool has_adjusters = range.low.tail<3>() != range.high.tail<3>();
    std::vector<SeatSetting> points;
    for (int column = 0; column <= steps.x(); ++column)
      for (int row = 0; row <= steps.y(); ++row) {
        SettingRange held = range;
        held.fix(0, range.low[0] + spacing * column);
        held.fix(1, range.low[1] + spacing * row);
        const SeatSetting point = held.clamp(best_at_);
        points.push_back(has_adjusters ? peak_of(items_, point, held) : problem_->stopped(point));
      }
    return points;
  }

  double distance_to_tried(const SeatSetting& at) const {
    double least = any_depth;
    for (const SeatSetting& tried : tried_) least = std::min(least, (tried - at).norm());
    return least;
  }

  /// The untried setting with the best predicted merit, if that beats the best so far.
  std::optional<SeatSetting> best_predicted(std::span<const SeatSetting> points) const {
    std::vector<SeatSetting> candidates;
    for (const SeatSetting& peak : peaks())
      // Backtrack, since a margin may jump on the way to the predicted optimum.
      for (const double share : {1.0, 0.5, 0.25, 0.125})
        candidates.push_back(problem_->stopped(best_at_ + (peak - best_at_) * share));
    candidates.insert(candidates.end(), points.begin(), points.end());
    std::optional<SeatSetting> next;
    Merit most = best_;
    for (const SeatSetting& at : candidates)
      if (const Merit merit = merit_at(at, &SurrogateModel::likely);
          merit.beats(most, next ? 1e-4 : worthwhile) && distance_to_tried(at) > worthwhile)
        std::tie(next, most) = std::pair(at, merit);
    return next;
  }

  /// Of the grid points where more items could pass, the one that is furthest from those tried and most promising.
  std::optional<SeatSetting> next_grid_point(std::span<const SeatSetting> points) const {
    std::optional<SeatSetting> next;
    double most = -any_depth;
    for (const SeatSetting& at : points) {
      const double distance = distance_to_tried(at);
      if (distance <= worthwhile || merit_at(at, &SurrogateModel::at_most).passes <= best_.passes) continue;
      double smooth = any_depth;
      for (const std::size_t item : items_) smooth = std::min(smooth, surrogates_[item].smooth(at));
      if (const double promise = std::min(distance, 0.05) + std::clamp(smooth, -0.02, 0.01) / 2; promise > most + 1e-4)
        std::tie(next, most) = std::pair(at, promise);
    }
    return next;
  }

  /// How many grid points to try. An item that has missed by 20 mm everywhere gets fewer. Someone who fits nowhere
  /// fails wherever they sit, and gets none.
  int grid_search_budget() const {
    if (std::ranges::any_of(constraints_, [](const Constraint& one) { return one.floor < 0; })) return 0;
    if (!is_seeking_feasible_) return 40;
    return best_.least > -0.02 ? 60 : 16;
  }

  void explore(std::vector<std::size_t> items, std::span<const SeatSetting> seeds) {
    constexpr int surrogate_budget = 24;
    items_ = std::move(items);
    tried_.clear();
    best_ = {};
    visit(SeatSetting(best_at_));
    for (const SeatSetting& seed : seeds)
      if (passing_.size() < items_.size() && distance_to_tried(seed) > 0) visit(seed);
    std::vector<SeatSetting> points;
    for (int surrogate_steps = 0, grid_steps = 0; !is_cancelled(progress_);) {
      const bool all_pass = passing_.size() == items_.size();
      if (all_pass && is_seeking_feasible_) return;
      if (!all_pass && points.empty()) points = lattice();
      std::optional<SeatSetting> next = surrogate_steps < surrogate_budget ? best_predicted(points) : std::nullopt;
      if (next)
        ++surrogate_steps;
      else if (!all_pass && grid_steps++ < grid_search_budget())
        next = next_grid_point(points);
      if (!next) return;
      visit(*next);
    }
  }

  SeatProblem* problem_;
  const Progress* progress_;
  std::vector<CheckDetail> details_;
  std::vector<SurrogateModel> surrogates_;
  std::vector<Constraint> constraints_;
  std::vector<std::size_t> items_;
  bool is_seeking_feasible_ = false;  ///< A failing item's margin counts in the merit too.
  std::vector<SeatSetting> tried_;
  SeatSetting best_at_;
  Merit best_;
  std::vector<std::size_t> passing_;  ///< The sorted items that pass at `best_at_`.
};

/// A setting at which the check passes, if one is found. It works on a copy of the search.
std::optional<SeatSetting> where_passed(SeatSearch search, std::size_t check) {
  return search.seek_feasible(check) ? std::optional(search.best()) : std::nullopt;
}

struct Choice {
  SeatSetting setting;
  std::vector<std::size_t> passable;
};

Choice best_for_checks(SeatSearch search, const SeatProblem& problem) {
  // Seek each check's feasibility alone first, so that one which passes nowhere cannot affect the result.
  std::vector<std::size_t> passable;
  std::vector<SeatSetting> seeds;
  for (std::size_t check = 0; check < problem.check_count(); ++check)
    if (const auto seed = problem.lacks_strength(check) ? std::nullopt : where_passed(search, check)) {
      passable.push_back(check);
      seeds.push_back(*seed);
    }
  if (!passable.empty()) search.optimise(passable, seeds);

  // Smooth margins ignore obstacles, and can lead to a cramped knee or elbow. If so, back off just enough.
  const SeatSetting cramped = search.best();
  if (search.seen_at(cramped, problem.ease()).passes) return {cramped, passable};
  for (const std::size_t check : passable)
    if (search.seen_at(cramped, check).passes) search.constrain(check);
  search.seek_feasible(problem.ease());
  search.constrain(problem.ease());
  search.bisect_towards(cramped);
  return {search.best(), passable};
}

/// Lazy evaluation, as in Bohlin and Kavraki's lazy roadmap (2000). The search uses optimistic bounds, and its answer
/// stands if the checks that they pass there really pass. One that fails is solved in full from then on.
SeatSetting best_setting(SeatProblem& problem, const SeatSearchOptions& options) {
  SeatSearch search(problem, options.progress);
  if (problem.range().low == problem.range().high) return search.best();
  for (const std::size_t item : {problem.room(), problem.holds()}) {
    const SeatSetting from = search.best();
    search.seek_feasible(item);
    search.constrain(item);
    search.bisect_towards(from);
  }

  const SeatSearch thorough = search;
  std::vector<bool> is_assumed(problem.check_count());
  for (std::size_t check = 0; check < is_assumed.size(); ++check)
    is_assumed[check] = options.is_lazy && problem.has_bound(check);
  while (true) {
    for (std::size_t check = 0; check < is_assumed.size(); ++check)
      search.set_detail(check, is_assumed[check] ? CheckDetail::bound : CheckDetail::verdict);
    auto [setting, missed] = best_for_checks(search, problem);
    std::erase_if(missed, [&, at = setting](std::size_t check) {
      return !is_assumed[check] || problem.summary_at(at, check).verdict == Verdict::pass;
    });
    if (missed.empty()) return setting;
    // If some pass nowhere, drop only their bounds: they may have led the seat here and made the others fail.
    const auto is_passable = [&](std::size_t check) { return where_passed(thorough, check).has_value(); };
    if (!std::ranges::all_of(missed, is_passable)) std::erase_if(missed, is_passable);
    for (const std::size_t check : missed) is_assumed[check] = false;
  }
}

}  // namespace

bool has_choice(const World& world, std::size_t member) {
  const SettingRange range = setting_range(world, member);
  return range.low != range.high;
}

SeatFound search_seat(const World& world, const Frame& frame, std::size_t member, std::span<const Check> checks,
                      const SeatSearchOptions& options) {
  SeatMemo own;
  SeatProblem problem(world, frame, member, checks, options.is_alone, options.memo != nullptr ? *options.memo : own,
                      options.watch);
  const SeatSetting best = best_setting(problem, options);
  SeatFound found{problem.taken_at(best)};
  for (std::size_t item = 0; options.wants_summaries && item <= problem.room(); ++item)
    found.summaries.push_back(problem.summary_at(best, item));
  return found;
}

}  // namespace crewfit
