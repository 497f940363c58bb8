#include "behaviors/plan/cell_search.h"

#include <map>
#include "core/base/random.h"

namespace crewfit {
namespace {

using Cells = std::vector<PoseCell>;

class CellSearch {
 public:
  CellSearch(CellSpace& space, const SearchOptions& options)
      : space_(space),
        options_(options),
        from_(lifted(space.start(), 0)),
        to_(lifted(space.goal(), 1)),
        trees_{{{{from_, 0}}, {{to_, 0}}}} {}

  PlanResult<BodyPath> find() {
    if (options_.lift > 0) {
      PoseCell top = between(from_, to_, 0.5);
      top.position += space_.up() * (1.5 * options_.lift);
      if (std::optional<BodyPath> path = validated_path(curve(from_, top, to_))) return std::move(*path);
    }
    if (std::optional<BodyPath> path = validated_path({from_, to_})) return std::move(*path);
    const PlanFailure in_the_way = space_.error();
    std::optional<BodyPath> path = options_.is_timed && is_arm(space_.limb()) ? search_arcs() : std::nullopt;
    if (!path) path = search_lattice();
    if (path) return std::move(*path);
    Cells way = search_randomly();
    if (!way.empty()) path = refined(way);
    return path ? PlanResult<BodyPath>(std::move(*path)) : in_the_way;
  }

 private:
  /// The start or goal, raised for a supported foot, so that the foot lifts off and lands vertically.
  PoseCell lifted(const PoseCell& end, std::size_t which) {
    PoseCell raised = end;
    PoseCell lowered = end;
    raised.position += space_.up(which) * 0.012;
    raised.share += which == 0 ? 0.004 : -0.004;
    lowered.position -= space_.up(which) * 0.006;
    return options_.lift > 0 && !space_.is_free(lowered) && space_.is_free(raised) && space_.is_free(end, raised)
               ? raised
               : end;
  }

  std::optional<BodyPath> validated_path(Cells way) {
    for (std::size_t i = 1; i < way.size(); ++i)
      if (!may_follow(way[i - 1], way[i])) return std::nullopt;
    if (from_.position != space_.start().position) way.insert(way.begin(), space_.start());
    if (to_.position != space_.goal().position) way.push_back(space_.goal());
    return space_.postures_along(way);
  }

  /// Tries a few fixed arcs over the lap, which are usually enough for a hand that moves with the body.
  std::optional<BodyPath> search_arcs() {
    for (const double height : {0.1, 0.2})
      for (const Vec3& way : {Vec3(0, 0.1, 1), Vec3(0.6, 0.5, 0.6), Vec3(-0.8, 0.3, 0.9), Vec3(0, 1, 0.5)}) {
        PoseCell top = between(from_, to_, 0.5);
        top.position += height * Vec3(way.x(), sign_of(side_of(space_.limb())) * way.y(), way.z());
        if (std::optional<BodyPath> path = validated_path(curve(from_, within_reach(top), to_))) return path;
      }
    return std::nullopt;
  }

  /// The first of these that is free at full resolution: the path shortcut and rounded, only rounded, or unrounded.
  std::optional<BodyPath> refined(const Cells& way) {
    Cells shorter = way;
    shorten(shorter);
    if (std::optional<BodyPath> path = validated_path(rounded(shorter))) return path;
    if (space_.step_multiplier > 1) {
      space_.step_multiplier = 1;
      if (!is_free(shorter)) {
        if (!is_free(way)) return std::nullopt;
        shorter = way;
      }
      if (std::optional<BodyPath> path = validated_path(rounded(shorter))) return path;
    }
    return validated_path(shorter);
  }

  struct Node {
    PoseCell cell;
    std::size_t parent;
  };
  using Tree = std::vector<Node>;
  /// A tree's nodes, binned in a grid by the position of the wrist or ankle.
  struct Frontier {
    struct Region {
      std::vector<std::size_t> nodes;
      int tries = 0;
    };
    std::vector<Region> regions;
    std::map<std::array<int, 3>, std::size_t> index;
    std::size_t listed = 0;
  };

  bool may_follow(const PoseCell& first, const PoseCell& second) const {
    return !options_.is_timed || second.share - first.share > 0.12 * (second.position - first.position).norm() + 1e-4;
  }
  bool may_join(std::size_t tree, const PoseCell& old, const PoseCell& added) const {
    return tree == 0 ? may_follow(old, added) : may_follow(added, old);
  }
  bool is_free(const PoseCell& first, const PoseCell& second) {
    return may_follow(first, second) && space_.is_free(first, second);
  }

  /// Assumes that the first and last cells are free.
  bool is_free(const Cells& cells) {
    for (std::size_t i = 1; i < cells.size(); ++i)
      if (!may_follow(cells[i - 1], cells[i])) return false;
    return space_.is_free(cells);
  }

  static Cells curve(const PoseCell& from, const PoseCell& corner, const PoseCell& to) {
    constexpr int pieces = 5;
    Cells cells{from};
    for (int i = 1; i < pieces; ++i) {
      const double t = i / double{pieces};
      cells.push_back(between(between(from, corner, t), between(corner, to, t), t));
    }
    cells.push_back(to);
    return cells;
  }

  std::optional<std::size_t> nearest(std::size_t tree, const PoseCell& cell, std::size_t first = 0) const {
    std::optional<std::size_t> best;
    double least = any_depth;
    for (std::size_t i = first; i < trees_[tree].size(); ++i) {
      const PoseCell& old = trees_[tree][i].cell;
      if ((old.position - cell.position).squaredNorm() >= least * least || !may_join(tree, old, cell)) continue;
      if (const double distance = space_.distance(old, cell); distance < least) {
        least = distance;
        best = i;
      }
    }
    return best;
  }

  /// The path through both trees, whose newest nodes must be the same cell.
  Cells joined() const {
    Cells way;
    for (std::size_t i = trees_[0].size() - 1; i != 0; i = trees_[0][i].parent) way.push_back(trees_[0][i].cell);
    way.push_back(from_);
    std::ranges::reverse(way);
    for (std::size_t i = trees_[1].size() - 1; i != 0;) {
      i = trees_[1][i].parent;
      way.push_back(trees_[1][i].cell);
    }
    return way;
  }

  bool attach(std::size_t tree, std::optional<std::size_t> parent, const PoseCell& cell) {
    if (!parent || !may_join(tree, trees_[tree][*parent].cell, cell) ||
        !space_.is_free(trees_[tree][*parent].cell, cell))
      return false;
    trees_[tree].push_back({cell, *parent});
    return true;
  }

  PoseCell within_reach(PoseCell cell) const {
    const double longest = std::max({0.99 * space_.length(), from_.position.norm(), to_.position.norm()});
    if (cell.position.norm() > longest) cell.position *= longest / cell.position.norm();
    return cell;
  }

  struct Site {
    double cost;
    Vec3 position;
    double share;
    double turn;
  };

  std::vector<Site> lattice() const {
    const Vec3 line = to_.position - from_.position;
    const Vec3 along = line.norm() > 0.02 ? line.normalized() : space_.up().unitOrthogonal();
    const Vec3 across =
        (along.cross(space_.up()).norm() > 0.1 ? along.cross(space_.up()) : along.unitOrthogonal()).normalized();
    const double swing = is_arm(space_.limb()) ? 0.5 : 0.25;
    std::vector<Site> sites;
    sites.reserve(600);
    for (int eighth = 0; eighth < 8; ++eighth) {
      const Vec3 out = across * std::cos(eighth * pi / 4) + along.cross(across) * std::sin(eighth * pi / 4);
      for (const double radius : {0.04, 0.085, 0.14, 0.21, 0.3}) {
        const double effort = space_.effort(from_.position + line / 2 + out * radius);
        for (const double fraction : {0.5, 0.25, 0.75, 0.0, 1.0}) {
          const Vec3 position = from_.position + line * fraction + out * radius;
          const double gone = (position - from_.position).norm();
          const double way = gone + (to_.position - position).norm();
          for (const double turn : {0.0, -swing, swing})
            sites.push_back(
                {way * (1 + effort / 2) + (turn == 0 ? 0.0 : 0.2) + 1e-9 * static_cast<double>(sites.size()), position,
                 gone / way, turn});
        }
      }
    }
    std::ranges::make_heap(sites, std::greater{}, &Site::cost);
    return sites;
  }

  /// Adds the cell to the trees that can reach it. Returns whether it joined both.
  bool connect_trees(const PoseCell& cell) {
    // Try the smaller tree first: it is the more confined, so a cell that only the other reaches is of little use.
    const std::size_t hard = trees_[0].size() < trees_[1].size() ? 0 : 1;
    const auto attach_somewhere = [&](std::size_t tree) {
      return attach(tree, 0, cell) || attach(tree, nearest(tree, cell, 1), cell);
    };
    const bool joins_hard = attach_somewhere(hard);
    return (joins_hard || trees_[1 - hard].size() < trees_[hard].size() + 4) && attach_somewhere(1 - hard) &&
           joins_hard;
  }

  /// Screens via points with coarse collision steps, and validates only the chosen path at full resolution.
  std::optional<BodyPath> search_lattice() {
    std::vector<Site> sites = lattice();
    std::optional<BodyPath> path;
    for (int i = 0; i < std::min(260, options_.max_samples) && !path; ++i) {
      std::ranges::pop_heap(sites, std::greater{}, &Site::cost);
      const Site site = sites.back();
      sites.pop_back();
      PoseCell cell = between(from_, to_, site.share);
      cell.position = site.position;
      cell.swivel += site.turn;
      cell = within_reach(cell);
      space_.step_multiplier = 3.5;
      if (!space_.is_free(cell) || !connect_trees(cell)) continue;
      path = refined(joined());
      for (Tree& tree : trees_) tree.pop_back();
    }
    space_.step_multiplier = 1;
    for (Tree& tree : trees_) tree.resize(1);
    return path;
  }

  Vec3 random_offset(double size) {
    const double x = random_.normal();
    const double y = random_.normal();
    return Vec3(x, y, random_.normal()) * size;
  }

  PoseCell perturbed(PoseCell cell, double size) {
    // A way out of a tight place often needs the wrist alone to turn, or the elbow alone to swing.
    const auto some = [&] { return random_.uniform() < 0.3 ? 0.0 : size; };
    cell.position += random_offset(some());
    const double swing = some();
    cell.swivel += random_.normal() * swing * (is_arm(space_.limb()) ? 3.5 : 1.8);
    cell.end = space_.range().end.clamp(
        (cell.end * from_rotation_vector(random_offset(std::min(0.5, 7 * some())))).normalized());
    const double on = some();
    cell.share = std::clamp(cell.share + random_.normal() * 2 * on, 0.0, 1.0);
    return within_reach(cell);
  }

  /// Takes a small random step from a little-tried region of the tree, to escape a narrow passage.
  void expand_sparse_region(std::size_t tree) {
    Tree& nodes = trees_[tree];
    Frontier& frontier = frontiers_[tree];
    for (; frontier.listed < nodes.size(); ++frontier.listed) {
      const PoseCell& cell = nodes[frontier.listed].cell;
      const Eigen::Array3i place = (cell.position / 0.025).array().floor().cast<int>();
      const auto [found, is_new] =
          frontier.index.try_emplace({place.x(), place.y(), place.z()}, frontier.regions.size());
      if (is_new) frontier.regions.emplace_back();
      frontier.regions[found->second].nodes.push_back(frontier.listed);
    }
    const auto any_of = [&](std::size_t count) {
      return static_cast<std::size_t>(random_.uniform() * static_cast<double>(count));
    };
    Frontier::Region* chosen = &frontier.regions[any_of(frontier.regions.size())];
    for (int i = 0; i < 3; ++i)
      if (Frontier::Region& other = frontier.regions[any_of(frontier.regions.size())]; other.tries < chosen->tries)
        chosen = &other;
    ++chosen->tries;
    const std::size_t from = chosen->nodes[any_of(chosen->nodes.size())];
    const PoseCell next = perturbed(nodes[from].cell, std::exp(random_.uniform(std::log(0.008), std::log(0.08))));
    if (space_.is_free(next)) attach(tree, from, next);
  }

  /// The RRT extend step, repeated up to `steps` times. Returns whether the tree reached `towards`.
  bool extend(std::size_t tree, const PoseCell& towards, int steps) {
    constexpr double stride = 0.1;
    std::optional<std::size_t> from = nearest(tree, towards);
    for (int i = 0; i < steps && from; ++i) {
      const PoseCell here = trees_[tree][*from].cell;
      const double share = stride / std::max(stride, space_.distance(here, towards));
      const PoseCell next = between(here, towards, share);
      if (!space_.is_free(next) || !attach(tree, from, next)) return false;
      if (share == 1) return true;
      from = trees_[tree].size() - 1;
    }
    return false;
  }

  Cells search_randomly() {
    for (int i = 0; i < options_.max_samples;
         ++i) {  // The smaller tree is in the tighter place, and gets most of the tries.
      const std::size_t tree = (frontiers_[0].regions.size() <= frontiers_[1].regions.size()) == (i % 5 != 0) ? 0 : 1;
      const std::size_t before = trees_[tree].size();
      if (i % 3 == 0)
        extend(tree, perturbed(between(from_, to_, random_.uniform()), 0.22), 2);
      else
        expand_sparse_region(tree);
      if (trees_[tree].size() > before && extend(1 - tree, trees_[tree].back().cell, 40)) return joined();
    }
    return {};
  }

  void take_shortcuts(Cells& way) {
    for (std::size_t i = 0; i + 2 < way.size(); ++i)
      for (std::size_t j = way.size() - 1 - (i == 0 ? 1 : 0); j > i + 1; --j) {
        if (!is_free(way[i], way[j])) continue;
        way.erase(way.begin() + static_cast<std::ptrdiff_t>(i + 1), way.begin() + static_cast<std::ptrdiff_t>(j));
        break;
      }
  }

  /// Pulls each waypoint towards the line between its neighbours, while the path stays free.
  void tighten(Cells& way) {
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
      const double before = space_.distance(way[i - 1], way[i]);
      const PoseCell straight =
          between(way[i - 1], way[i + 1], before / (before + space_.distance(way[i], way[i + 1]) + 1e-9));
      const double cost = space_.cost(way[i - 1], way[i]) + space_.cost(way[i], way[i + 1]);
      for (const double share : {0.6, 0.3}) {
        const PoseCell drawn = between(way[i], straight, share);
        const bool is_worth_it = space_.cost(way[i - 1], drawn) + space_.cost(drawn, way[i + 1]) < cost - 0.015;
        if (!is_worth_it || !is_free({way[i - 1], drawn, way[i + 1]})) continue;
        way[i] = drawn;
        break;
      }
    }
  }

  void shorten(Cells& way) {
    for (int pass = 0; pass < 3; ++pass) {
      take_shortcuts(way);
      tighten(way);
      if (way.size() <= 3) return;
    }
  }

  Cells rounded(const Cells& way) {
    Cells smooth{way.front()};
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
      Cells corner{way[i]};
      for (const double share : {0.49, 0.25, 0.1}) {
        Cells bend = curve(between(way[i], way[i - 1], share), way[i], between(way[i], way[i + 1], share));
        if (!is_free(bend)) continue;
        corner = std::move(bend);
        break;
      }
      smooth.insert(smooth.end(), corner.begin(), corner.end());
    }
    smooth.push_back(way.back());
    return smooth;
  }

  CellSpace& space_;
  SearchOptions options_;
  PoseCell from_;
  PoseCell to_;
  std::array<Tree, 2> trees_;  ///< From the start, and from the goal.
  std::array<Frontier, 2> frontiers_;
  Random random_{1};
};

}  // namespace

PlanResult<BodyPath> search_cells(CellSpace& space, const SearchOptions& options) {
  return CellSearch(space, options).find();
}

}  // namespace crewfit
