#pragma once

#include <map>

#include "core/collision/obstacles.h"
#include "kinematics/skin/posed_skin.h"

namespace crewfit {

/// Where a surface passes through an edge of the skin.
struct SkinCut {
  std::pair<std::uint32_t, std::uint32_t> edge;  ///< The lower point first.
  Vec3 point;
  Vec3 normal;
};

/// The cuts by each of these parts, which are in order, in the skin of these bones.
std::map<PartId, std::vector<SkinCut>> cuts_by(const Obstacles::PlacedTree& placed, std::span<const PartId> parts,
                                               PosedSkin& skin, const PerJoint<bool>& bones);

/// The connected pieces that cuts leave of the skin, as a disjoint-set forest. The near one holds the pelvis, or else
/// is the largest. Pieces beyond a slab's first face and beyond its second count as one.
class SkinPieces {
 public:
  explicit SkinPieces(std::span<const SkinCut> cuts);

  /// A number that the points of one piece share.
  std::uint32_t of(std::uint32_t point);
  bool is_near(std::uint32_t point) { return of(point) == near_; }

  /// Every point that is not of the near piece.
  std::vector<std::uint32_t> beyond();

 private:
  void join(std::uint32_t one, std::uint32_t other) { parents_[of(one)] = of(other); }
  std::uint32_t heaviest();

  const SkinClusters& clusters_ = skin_clusters();
  std::vector<bool> is_cut_;  ///< For each cluster. One that is not stands in the forest as its first point.
  std::vector<std::uint32_t> parents_;
  std::uint32_t near_ = 0;
};

}  // namespace crewfit
