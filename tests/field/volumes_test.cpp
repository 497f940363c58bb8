#include "tests/support/volumes.h"
#include "reach/stance/let_go.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

/// The reach query in full, with none of the prober's short cuts, at one seeded stream of points. Strategies that
/// extend the same one share its answers.
class DirectSolves {
 public:
  DirectSolves(const Stance& stance, const Box& room) : stance_(stance), room_(room) {
    let_go(stance_, LimbId::right_hand);
    PartId blocked = no_part;
    for (const Strategy& one : shipped_strategies()) {
      if (one.is_seated != stance.figure.seat.has_value()) continue;
      Way& way = ways_[one.name];
      way.starts = reach_starts_for(stance_, one, LimbId::right_hand, blocked);
      for (const ReachStart& start : way.starts)
        way.queries.push_back(std::make_unique<ReachQuery>(*stance.body, stance_.surroundings, start,
                                                           LimbId::right_hand, Grip::fingertip, stance_.held_goals()));
    }
  }

  std::vector<std::size_t> first_points_in(const Box& box, std::size_t count) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; found.size() < count; ++i) {
      if (i == points_.size())
        points_.emplace_back(
            room_.min() + Vec3(Vec3::NullaryExpr([&] { return random_.uniform(0, 1); })).cwiseProduct(room_.sizes()));
      if (box.contains(points_[i])) found.push_back(i);
    }
    for (auto& [name, way] : ways_) way.answers.resize(points_.size());
    return found;
  }

  const Vec3& point(std::size_t index) const { return points_[index]; }

  bool reaches(const std::string& strategy, std::size_t index) {
    const std::string& poorer = find_named(shipped_strategies(), strategy)->extends;
    Way& way = ways_.at(strategy);
    std::optional<bool>& answer = way.answers[index];
    if (!answer) answer = (!poorer.empty() && reaches(poorer, index)) || reaches(way, points_[index]);
    return *answer;
  }

 private:
  struct Way {
    std::vector<ReachStart> starts;
    std::vector<std::optional<bool>> answers;
    std::vector<std::unique_ptr<ReachQuery>> queries;
  };

  /// Of the steps, the two that leave the point half an arm away are tried.
  bool reaches(const Way& way, const Vec3& point) const {
    const Vec3 shoulder = inverse(stance_.figure.posture.world_from_root) * stance_.pose[Joint::r_shoulder].translation;
    std::vector<std::pair<double, const ReachStart*>> ranked;
    ranked.reserve(way.starts.size());
    for (const ReachStart& one : way.starts)
      ranked.emplace_back(std::abs((one.posture.world_from_root * shoulder - point).head<2>().norm() - 0.4), &one);
    std::ranges::sort(ranked);
    ranked.resize(std::min<std::size_t>(2, ranked.size()));
    return std::ranges::any_of(ranked, [&](const auto& one) {
      const ReachQuery& query = *way.queries[static_cast<std::size_t>(one.second - way.starts.data())];
      return query.solve(query.goal_at(point), {.detail = ReachDetail::verdict}).met();
    });
  }

  Stance stance_;
  Box room_;
  Random random_{7};
  std::vector<Vec3> points_;
  std::map<std::string, Way> ways_;
};

bool is_within_a_cell_of_reach(const ReachSampler& sampler, const Vec3& point, const Vec3& cell) {
  for (int i = 0; i < 125; ++i)
    if (const Eigen::Array3i step(i % 5, i / 5 % 5, i / 25);
        sampler.at(point + ((step - 2).cast<double>() * cell.array() / 2).matrix()).sample.is_inside)
      return true;
  return false;
}

void expect_agreement(const StudyRun& run, const std::string& strategy, const BuiltTree& grown, DirectSolves& direct) {
  SCOPED_TRACE(strategy);
  const ReachSampler sampler = prober_for(run, 0, strategy);
  const std::vector<std::size_t> points = direct.first_points_in(grown.tree.bounds(), trial_size(300, 100'000));
  std::atomic<int> missed = 0;
  std::atomic<int> overstated = 0;
  std::atomic<int> far_out = 0;
  parallel_for(points.size(), [&](std::size_t i) {
    const Vec3& point = direct.point(points[i]);
    const bool is_inside = grown.tree.contains(point);
    if (is_inside == direct.reaches(strategy, points[i])) return;
    ++(is_inside ? overstated : missed);
    if (is_inside && !is_within_a_cell_of_reach(sampler, point, grown.tree.cell())) ++far_out;
  });
  const auto share = [&](int count) { return 100.0 * count / static_cast<double>(points.size()); };
  fmt::print("{:15} {:5.0f} L, {:6} solves; {:.2f}% agree, {:.2f}% overstated, {} by over a cell\n", strategy,
             1000 * grown.tree.volume(), grown.solves, 100 - share(missed + overstated), share(overstated),
             far_out.load());
  std::fflush(stdout);
  // The error goes with the size of a cell.
  EXPECT_LE(share(missed + overstated), grown.tree.depth() == 6 ? 1.0 : 6.0);
  EXPECT_EQ(far_out, 0);
  EXPECT_LE(3 * grown.solves, 65 * 65 * 65);
}

void expect_every_strategy_to_agree(const StudyRun& run) {
  std::map<std::string, BuiltTree> trees;
  Box room;
  for (const Strategy& strategy : shipped_strategies()) {
    if (strategy.is_seated != run.world().crew[0].seat.has_value()) continue;
    const ReachSampler sampler = prober_for(run, 0, strategy.name);
    trees[strategy.name] = build_va_tree(sampler.field(), static_cast<int>(trial_size(4, 6)));
    room.extend(trees[strategy.name].tree.bounds());
  }
  DirectSolves direct(run.assessment.stances[0], room);
  for (const Strategy& strategy : shipped_strategies()) {
    if (!trees.contains(strategy.name)) continue;
    expect_agreement(run, strategy.name, trees[strategy.name], direct);
    if (strategy.extends.empty()) continue;
    const VaTree& tree = trees[strategy.name].tree;
    const VaTree& poorer = trees[strategy.extends].tree;
    double lost = 0.0;
    for (const VaTree::Leaf& leaf : poorer.leaves())
      if (const Box box(poorer.place_of(leaf.corner(0)), poorer.place_of(leaf.corner(7)));
          !leaf.is_mixed() && leaf.margins[0] > 0 && !tree.contains(box.center()))
        lost += box.volume();
    EXPECT_LT(lost, 0.01 * poorer.volume()) << strategy.name;
  }
}

TEST(VolumesAgreeWithDirectSolves, Standing) { expect_every_strategy_to_agree(run_standing(false)); }

TEST(VolumesAgreeWithDirectSolves, Seated) {
  expect_every_strategy_to_agree(must(run_keys(
      R"("objects": [{"name": "s", "use": "pilot_seat.object.json"}], "crew": [{"name": "a", "seat": "s"}])")));
}

TEST(VolumesAgreeWithDirectSolves, StandingAtTheCessna) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_every_strategy_to_agree(run_standing(true));
}

TEST(VolumesAgreeWithDirectSolves, InTheCessna) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_every_strategy_to_agree(run_cockpit("cessna_172.json"));
}

TEST(VolumesAgreeWithDirectSolves, InTheF16) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_every_strategy_to_agree(run_cockpit("f_16.json"));
}

}  // namespace
}  // namespace crewfit
