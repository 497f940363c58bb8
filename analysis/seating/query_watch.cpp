#include "analysis/seating/query_watch.h"

namespace crewfit {
namespace {

/// In metres: about the most that a byte of `Gaps` holds.
constexpr double widest_gap = 0.25;

/// A lower bound on the distance, by separation along one axis. The best axis joins the nearest points, which
/// alternating projections approximate.
double distance_at_least(const Segment& segment, const Box& box) {
  Vec3 on_box = box.center();
  Vec3 axis = Vec3::Zero();
  for (int pass = 0; pass < 2; ++pass) {
    const Vec3 on_segment = nearest_point(segment, on_box);
    on_box = on_segment.cwiseMax(box.min()).cwiseMin(box.max());
    axis = on_segment - on_box;
  }
  axis.normalize();
  return std::min(axis.dot(segment.from - on_box), axis.dot(segment.to - on_box));
}

}  // namespace

QueryWatch::QueryWatch(std::span<const Box> boxes) : boxes_(boxes), gaps_(boxes.size(), widest_gap) {}

std::shared_ptr<const Layout> QueryWatch::watching(const Layout& layout) {
  const QueryListener listener = [this](const Segment& segment, double /*asked*/, double needed) {
    note(segment, needed);
  };
  // Pad the trees' bounds, so that a query culled by them is clear of every watched box, however that grows.
  double widest = 0.0;
  for (const Box& box : boxes_) widest = std::max(widest, box.diagonal().norm());
  const auto copy = std::make_shared<Layout>(layout);
  for (std::shared_ptr<const TriangleTree>& tree : copy->scene.assemblies)
    tree = std::make_shared<const TriangleTree>(tree->with_listener(listener, widest + 2 * widest_gap));
  return copy;
}

void QueryWatch::note(const Segment& segment, double reach) {
  const Box bounds = bounds_of(Capsule{segment});
  for (std::size_t i = 0; i < boxes_.size(); ++i)
    if (gaps_[i] > 0 && bounds.squaredExteriorDistance(boxes_[i]) < std::pow(gaps_[i] + reach, 2))
      gaps_[i] = std::clamp(distance_at_least(segment, boxes_[i]) - reach, 0.0, gaps_[i]);
}

void QueryWatch::narrow_to(const Gaps& gaps) {
  std::ranges::transform(gaps_, gaps, gaps_.begin(),
                         [](double own, int millimetres) { return std::min(own, (millimetres + 0.5) / 1000); });
}

Gaps QueryWatch::take_gaps() {
  Gaps gaps(gaps_.size());
  std::ranges::transform(gaps_, gaps.begin(), [](double gap) { return static_cast<std::uint8_t>(1000 * gap); });
  std::ranges::fill(gaps_, widest_gap);
  return gaps;
}

}  // namespace crewfit
