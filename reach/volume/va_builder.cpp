#include "reach/volume/va_builder.h"

#include <numeric>
#include <unordered_map>

#include "core/base/parallel.h"

namespace crewfit {
namespace {

using Eigen::Array3i;

constexpr int least_depth = 3;

/// Caches samples by position and solves them in parallel batches, so that trees in different boxes share them.
class SampleCache {
 public:
  SampleCache(const Field& field, const Progress* progress) : field_(field), progress_(progress) {}

  /// Queues a point and returns its index. `near` are its solved neighbours; by default, the two nearest inside.
  std::size_t ask(const Vec3& point, std::span<const std::size_t> near = {}) {
    const Eigen::Array<std::int64_t, 3, 1> rounded =
        ((point - field_.limit.min()).array() / field_.limit.sizes().array() * 2e6).round().cast<std::int64_t>();
    const auto [found, is_new] =
        places_.try_emplace(rounded[0] | (rounded[1] << 21) | (rounded[2] << 42), points_.size());
    if (is_new) {
      points_.push_back(point);
      asked_.emplace_back(near.begin(), near.end());
    }
    return found->second;
  }

  void answer() {
    const std::size_t first = samples_.size();
    samples_.resize(points_.size());
    parallel_for(points_.size() - first, [&](std::size_t i) {
      if (!is_cancelled(progress_)) samples_[first + i] = solve(points_[first + i], asked_[i], first);
    });
    asked_.clear();
  }

  const std::vector<Sample>& samples() const { return samples_; }

 private:
  /// Reads only the first `known` samples, from earlier batches, so that thread timing cannot affect the result.
  Sample solve(const Vec3& point, std::vector<std::size_t>& near, std::size_t known) const {
    const auto distance = [&](std::size_t other) { return (points_[other] - point).norm(); };
    std::erase_if(near, [&](std::size_t other) { return other >= known; });
    if (near.empty()) {
      for (std::size_t other = 0; other < known; ++other)
        if (samples_[other].is_inside) near.push_back(other);
      const std::ptrdiff_t count = std::min<std::ptrdiff_t>(std::ssize(near), 2);
      // Distances are rounded so that ties keep their order when the scene is moved.
      std::ranges::partial_sort(near, near.begin() + count, {},
                                [&](std::size_t other) { return std::pair(std::round(1e6 * distance(other)), other); });
      near.erase(near.begin() + count, near.end());
    }
    std::vector<const Sample*> samples(near.size());
    std::ranges::transform(near, samples.begin(), [&](std::size_t other) { return &samples_[other]; });
    return field_.at(point, near.empty() ? Neighbours{} : Neighbours{samples, distance(near.back())});
  }

  const Field& field_;
  const Progress* progress_;
  std::vector<std::vector<std::size_t>> asked_;  ///< The neighbours of each queued point.
  std::unordered_map<std::int64_t, std::size_t> places_;
  std::vector<Vec3> points_;
  std::vector<Sample> samples_;
};

/// Combines a vertex's distances from the surface, one for each crossing edge.
struct DistanceEstimate {
  float least_measured = 1e9F;
  float measured = 0.0F;
  float guesses = 0.0F;  ///< The sum of the guessed distances.
  float edges = 0.0F;

  void add(float size, bool is_guess) {
    edges += 1;
    guesses += is_guess ? size : 0.0F;
    measured += is_guess ? 0.0F : 1.0F;
    if (!is_guess) least_measured = std::min(least_measured, size);
  }
  /// A tangent plane lies outside a convex surface, so each measured distance is replaced by the least.
  float mean() const { return (measured * least_measured + guesses) / edges; }
};

/// The distances from an edge's two ends to the surface that passes between them.
struct Crossing {
  float inner = 0.0F;
  float outer = 0.0F;
  bool is_measured = false;
};

/// A hit gives no distance, but a nearby miss gives a point of the surface and its normal, and so a tangent plane.
/// Without one, the surface is assumed to lie half way.
Crossing crossing_between(const Vec3& in, const Vec3& out, const Sample& miss) {
  const Vec3f apart = (in - out).cast<float>();
  const float length = apart.norm();
  // A solve that stopped early overstates its miss, so distrust one that goes beyond the inside end.
  const float across = miss.inward.isZero() ? length : miss.inward.dot(apart);
  if (miss.distance && *miss.distance < across + 0.1F * length)
    return {std::max(across - *miss.distance, 0.001F * length), *miss.distance, true};
  return {length / 2, length / 2};
}

class Builder {
 public:
  Builder(const Field& field, const Box& box, SampleCache& solves, const Progress* progress)
      : field_(field), box_(box), solves_(solves), progress_(progress) {
    add_node(Array3i::Zero(), nullptr);
    solves_.answer();
  }

  /// Divides leaves until none passes the refinement test, which is given with `build_va_tree`.
  void refine(int depth) {
    depth_ = depth;
    std::size_t nodes_seen = 0;
    for (bool is_whole_pass = true; !is_cancelled(progress_);) {
      if (is_whole_pass) {
        unsettled_.resize(vertices_.size());
        std::iota(unsettled_.begin(), unsettled_.end(), 0);
      }
      std::vector<std::size_t> chosen;
      for (; nodes_seen < nodes_.size(); ++nodes_seen)
        if (may_hide_surface(nodes_[nodes_seen])) chosen.push_back(nodes_seen);
      std::erase_if(unsettled_, [&](std::uint32_t vertex) {
        return !is_cancelled(progress_) && !list_sign_changes(vertex, chosen);
      });
      if (chosen.empty() && is_whole_pass) return;
      is_whole_pass = chosen.empty();
      for (const std::size_t node : chosen)
        if (!is_cancelled(progress_)) divide(node);
      solves_.answer();
    }
  }

  /// Solves the midpoint of each crossing edge whose ends do not locate the surface.
  void bisect_crossings() {
    for_each_crossing([&](std::uint32_t in, std::uint32_t out) {
      const bool is_plain = sample_of(out).cause == FailureCause::too_far &&
                            crossing_between(place_of(in), place_of(out), sample_of(out)).is_measured;
      if (!closes(out) && !is_plain)
        middles_.try_emplace({in, out}, solves_.ask(mix(place_of(in), place_of(out), 0.5),
                                                    std::array{vertices_[in].solve, vertices_[out].solve}));
    });
    solves_.answer();
  }

  VaTree tree() const {
    if (is_cancelled(progress_)) return {};
    const std::vector<float> margins = margins_of_vertices();
    std::vector<std::int32_t> links;
    std::vector<VaTree::Leaf> leaves;
    links.reserve(nodes_.size());
    for (const Node& node : nodes_) {
      links.push_back(node.children > 0 ? node.children : ~static_cast<std::int32_t>(leaves.size()));
      if (node.children == 0) leaves.push_back(leaf_of(node, margins));
    }
    return is_cancelled(progress_) ? VaTree{} : VaTree(box_, depth_, std::move(links), std::move(leaves));
  }

 private:
  struct Node {
    Array3i low;
    int level = 0;
    std::int32_t children = 0;
    std::array<std::uint32_t, 8> corners{};

    int size() const { return VaTree::lattice >> level; }
  };

  struct Vertex {
    Array3i at;
    std::size_t solve = 0;
  };

  Vec3 place_of(const Array3i& at) const {
    return box_.min() + (at.cast<double>() * box_.sizes().array() / VaTree::lattice).matrix();
  }
  Vec3 place_of(std::uint32_t vertex) const { return place_of(vertices_[vertex].at); }
  /// Whether a vertex on the box's wall is forced outside to close the volume: all but misses of known distance are.
  bool closes(std::uint32_t vertex) const {
    const auto& [at, solve] = vertices_[vertex];
    const Sample& sample = solves_.samples()[solve];
    return (at == 0 || at == VaTree::lattice).any() && (sample.is_inside || !sample.distance);
  }
  const Sample& sample_of(std::uint32_t vertex) const {
    return closes(vertex) ? wall_ : solves_.samples()[vertices_[vertex].solve];
  }
  bool is_inside(std::uint32_t vertex) const { return sample_of(vertex).is_inside; }

  std::ptrdiff_t corners_inside(const Node& node) const {
    return std::ranges::count_if(node.corners, [&](std::uint32_t vertex) { return is_inside(vertex); });
  }

  /// The samples at the corners of the parent's edge, face or cell whose centre is `at`.
  std::vector<std::size_t> solves_round(const Array3i& at, const Node& parent) const {
    std::vector<std::size_t> near;
    for (const std::uint32_t corner : parent.corners)
      if (((vertices_[corner].at - at).abs() < parent.size()).all()) near.push_back(vertices_[corner].solve);
    return near;
  }

  void add_node(const Array3i& low, const Node* parent) {
    Node& node = nodes_.emplace_back(Node{low, parent ? parent->level + 1 : 0});
    for (std::size_t i = 0; i < 8; ++i) {
      const Array3i at = low + corner_offset(i) * node.size();
      const auto [found, is_new] = indices_.try_emplace(key_of(at), static_cast<std::uint32_t>(vertices_.size()));
      node.corners[i] = found->second;
      if (!is_new) continue;
      const std::vector<std::size_t> near =
          node.level > least_depth ? solves_round(at, *parent) : std::vector<std::size_t>();
      vertices_.push_back({at, solves_.ask(place_of(at), near)});
      unsettled_.push_back(found->second);
    }
  }

  void divide(std::size_t index) {
    if (nodes_[index].children > 0) return;
    nodes_[index].children = static_cast<std::int32_t>(nodes_.size());
    const Node parent = nodes_[index];
    for (std::size_t i = 0; i < 8; ++i) add_node(parent.low + corner_offset(i) * (parent.size() / 2), &parent);
  }

  /// Whether to divide a leaf whose corners agree. Rodríguez et al. never do, which can miss a whole volume or a hole.
  bool may_hide_surface(const Node& node) const {
    if (node.children > 0 || node.level >= depth_) return false;
    if (node.level < least_depth) return true;
    const Box box(place_of(node.low), place_of(node.low + node.size()));
    if (corners_inside(node) > 0) return node.level < depth_ - 1 && field_.is_cluttered && field_.is_cluttered(box);
    const auto is_near = [&](std::uint32_t vertex) {
      return sample_of(vertex).distance.value_or(1e9F) < box.diagonal().norm() / 2;
    };
    return std::ranges::any_of(field_.seeds, [&](const Vec3& seed) { return box.contains(seed); }) ||
           (node.level < depth_ - 2 && std::ranges::any_of(node.corners, is_near));
  }

  /// Appends the divisible leaves that touch the vertex and have a corner of the other sign. Returns whether any do.
  bool list_sign_changes(std::uint32_t vertex, std::vector<std::size_t>& chosen) const {
    const std::size_t before = chosen.size();
    for (std::size_t i = 0; i < 8; ++i) {
      const Array3i cell = (vertices_[vertex].at - corner_offset(i)).max(0).min(VaTree::lattice - 1);
      std::int32_t index = 0;
      const Node* node = nodes_.data();
      for (; node->children > 0; node = nodes_.data() + index)
        index = node->children + child_for(cell, VaTree::deepest - 1 - node->level);
      if (node->level < depth_ && corners_inside(*node) != (is_inside(vertex) ? 8 : 0))
        chosen.push_back(static_cast<std::size_t>(index));
    }
    return chosen.size() > before;
  }

  /// Visits each edge from an inside vertex to an outside one, once for each finest leaf that has it.
  template <typename Visitor>
  void for_each_crossing(const Visitor& visit) const {
    for (const Node& node : nodes_) {
      if (node.level < depth_ || corners_inside(node) % 8 == 0 || is_cancelled(progress_)) continue;
      for (unsigned i = 0; i < 24; ++i) {
        const std::uint32_t in = node.corners[i / 3];
        const std::uint32_t out = node.corners[(i / 3) ^ (1U << (i % 3))];
        if (is_inside(in) && !is_inside(out)) visit(in, out);
      }
    }
  }

  Crossing crossing_of(std::uint32_t in, std::uint32_t out) const {
    const Vec3 from = place_of(in);
    const Vec3 to = place_of(out);
    const auto length = static_cast<float>((to - from).norm());
    if (closes(out)) return {length, 0.001F * length};
    const auto halved = middles_.find({in, out});
    if (halved == middles_.end()) return crossing_between(from, to, sample_of(out));
    const Sample& middle = solves_.samples()[halved->second];
    const Crossing half = middle.is_inside ? crossing_between(mix(from, to, 0.5), to, sample_of(out))
                                           : crossing_between(from, mix(from, to, 0.5), middle);
    const float rest = half.inner + half.outer;
    return middle.is_inside ? Crossing{half.inner + rest, half.outer, half.is_measured}
                            : Crossing{half.inner, half.outer + rest, half.is_measured};
  }

  std::vector<float> margins_of_vertices() const {
    std::vector<DistanceEstimate> estimates(vertices_.size());
    for_each_crossing([&](std::uint32_t in, std::uint32_t out) {
      const auto [inner, outer, is_measured] = crossing_of(in, out);
      estimates[in].add(sample_of(in).distance.value_or(inner), !is_measured);
      estimates[out].add(outer, !is_measured);
    });
    const auto cell = static_cast<float>(box_.sizes().mean() / (1 << depth_));
    std::vector<float> margins(vertices_.size());
    for (std::uint32_t i = 0; i < margins.size(); ++i) {
      const float unweighed =
          std::min(sample_of(i).distance.value_or(cell), sample_of(i).inward.isZero() ? 1e3F : 1.5F * cell);
      margins[i] =
          std::max(1e-7F, estimates[i].edges > 0 ? estimates[i].mean() : unweighed) * (is_inside(i) ? 1.0F : -1.0F);
    }
    return margins;
  }

  VaTree::Leaf leaf_of(const Node& node, const std::vector<float>& margins) const {
    VaTree::Leaf leaf{.size = static_cast<std::uint16_t>(node.size())};
    std::ranges::transform(node.low, leaf.low.begin(), [](int at) { return static_cast<std::uint16_t>(at); });
    float most = 0.0F;
    for (const std::uint32_t vertex : node.corners)
      most = std::max(most, is_inside(vertex) ? sample_of(vertex).effort : 0.0F);
    for (std::size_t i = 0; i < 8; ++i) {
      leaf.margins[i] = margins[node.corners[i]];
      const float effort = is_inside(node.corners[i]) ? sample_of(node.corners[i]).effort : most;
      leaf.efforts[i] = static_cast<std::uint8_t>(255 * std::clamp(effort, 0.0F, 1.0F));
    }
    return leaf;
  }

  const Field& field_;
  Box box_;
  SampleCache& solves_;
  const Progress* progress_;
  int depth_ = 0;
  Sample wall_;
  std::vector<Node> nodes_;
  std::vector<Vertex> vertices_;
  std::unordered_map<std::uint32_t, std::uint32_t> indices_;
  std::vector<std::uint32_t> unsettled_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> middles_;  ///< The midpoint's sample, by edge.
};

PlanFailure commonest_in(const std::vector<Sample>& samples) {
  std::map<std::pair<FailureCause, PartId>, int> counts{{{FailureCause::too_far, no_part}, 0}};
  for (const Sample& sample : samples)
    if (!sample.is_inside && sample.cause != FailureCause::too_far) ++counts[{sample.cause, sample.part}];
  const auto [cause, part] = std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; })->first;
  return {cause, part};
}

Box room_round(const VaTree& tree) {
  return tree.is_empty() ? Box() : Box(tree.bounds().min() - tree.cell() / 2, tree.bounds().max() + tree.cell() / 2);
}

}  // namespace

BuiltTree build_va_tree(const Field& field, int depth, const Progress* progress,
                        const std::function<void(const VaTree&)>& coarse) {
  // Any coarser, nearly every vertex would be on the box's walls, and the volume could fall between the rest.
  depth = std::max(depth, least_depth);
  SampleCache solves(field, progress);
  const auto show = [&](const VaTree& tree) {
    if (coarse && !tree.is_empty()) coarse(tree);
  };
  const auto grow = [&](const Box& box, int from, const std::function<bool(const VaTree&)>& is_enough,
                        int bisected_level = -1) {
    Builder builder(field, box, solves, progress);
    for (int level = from;; ++level) {
      builder.refine(level);
      if (level == bisected_level) builder.bisect_crossings();
      VaTree tree = builder.tree();
      if (is_cancelled(progress) || is_enough(tree)) return tree;
      show(tree);
    }
  };
  if (field.limit.isEmpty() || field.limit.volume() <= 0) return {.commonest = {FailureCause::too_far}};

  // Shrink the box with coarse trees. Repeat while the volume fills under 5% of it.
  const int scouting = std::clamp(depth - 1, least_depth, 4);
  Box box = field.limit;
  for (bool has_shrunk = true; has_shrunk && !box.isEmpty();) {
    const VaTree scout =
        grow(box, least_depth, [&](const VaTree& tree) { return tree.depth() >= (tree.is_empty() ? 7 : scouting); });
    show(scout);

    const Box found = box.intersection(room_round(scout));
    has_shrunk = !found.isEmpty() && found.volume() < 0.05 * box.volume();
    box = found;
  }
  const int first_shown = coarse ? std::min(depth, 5) : depth;
  const auto is_deep_enough = [&](const VaTree& one) { return one.depth() == depth; };
  VaTree tree = box.isEmpty() ? VaTree{} : grow(box, first_shown, is_deep_enough, depth);
  return {std::move(tree), solves.samples().size(), commonest_in(solves.samples())};
}

}  // namespace crewfit
