#include "analysis/checks/point_reaches.h"

#include "analysis/checks/evaluator.h"
#include "core/base/parallel.h"

namespace crewfit {

std::vector<CheckResult> reach_points(const World& world, const Frame& frame, const Check& check,
                                      std::span<const Vec3> points, Progress* progress) {
  // The points of a batch share one reach map.
  constexpr std::size_t batch_size = 64;
  const Stance stance = stance_of(world, frame, check.member);
  const Skin skin = make_skin(*world.crew[check.member].body);
  std::vector<CheckResult> results(points.size());
  std::atomic<std::size_t> done = 0;
  parallel_for((points.size() + batch_size - 1) / batch_size, [&](std::size_t batch) {
    CheckEvaluator evaluator(world, frame, check.member, stance, skin);
    Check own = check;
    for (std::size_t i = batch * batch_size; i < std::min((batch + 1) * batch_size, points.size()); ++i) {
      if (is_cancelled(progress)) return;
      own.target.position = points[i];
      results[i] = evaluator.evaluate(own);
      report(progress, "Reaching", static_cast<double>(++done) / static_cast<double>(points.size()));
    }
  });
  return results;
}

}  // namespace crewfit
