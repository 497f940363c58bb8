#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/collision/triangle_tree.h"

namespace crewfit {

/// The ground plane, as a part.
constexpr PartId floor_part = -2;

constexpr double any_depth = std::numeric_limits<double>::infinity();

struct Penetration {
  double depth = 0.0;  ///< Beyond any allowance; 0 when free.
  PartId part = no_part;
  Vec3 point = Vec3::Zero();
  Vec3 way_out = Vec3::UnitZ();
  bool passes_through = false;   ///< The surface cuts the capsule's very axis, so the true depth is greater still.
  std::optional<Triangle> face;  ///< The face of a mesh that it is in, or another capsule's axis.
};

/// The front door of collision: everything solid, as it stands at one instant. It only points at its trees.
struct Obstacles {
  struct PlacedTree {
    const TriangleTree* tree = nullptr;
    Transform world_from_tree;
    Box bounds = world_from_tree * tree->bounds();
  };
  struct PlacedCapsule {
    Capsule capsule;
    PartId part = no_part;
  };

  std::vector<PlacedTree> trees;
  std::vector<PlacedCapsule> capsules;  ///< Other people.
  std::optional<double> floor;

  /// Puts a tree somewhere else, if it is here.
  void move(const PlacedTree& placed);

  /// The deepest overlap that no allowance excuses. Where two name one part, the larger holds.
  Penetration deepest(const Capsule& capsule, std::span<const Allowance> allowances = {}) const;

  /// Whether it overlaps anything: quicker than asking how deep.
  bool touches(const Capsule& capsule) const;

  /// Every part that the capsule overlaps, with the depth, in order of id.
  std::vector<Allowance> overlaps(const Capsule& capsule) const;

  /// The first surface that the segment meets. Other people are passed through.
  std::optional<SurfaceHit> cast(const Segment& segment) const;

  /// The first, and the nearest, of the surfaces that count. Neither looks at the floor or at people.
  std::optional<SurfaceHit> cast(const Segment& segment, const PartFilter& counts) const;
  std::optional<SurfaceHit> nearest(const Segment& segment, double within, const PartFilter& counts) const;
};

/// For parts that may be entered to any depth.
std::vector<Allowance> any_depth_in(std::span<const PartId> parts);

/// The largest of the allowances for this part.
double allowed_in(std::span<const Allowance> allowances, PartId part);

/// How deep `capsule` is in `other`; negative when they are apart.
Penetration penetration(const Capsule& capsule, const Capsule& other, PartId part);

}  // namespace crewfit
