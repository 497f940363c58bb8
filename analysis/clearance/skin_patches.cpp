#include "analysis/clearance/skin_patches.h"

#include <map>

namespace crewfit {
namespace {

/// Assigns the skin's vertices to regions on a 50th-percentile man. Everyone shares those vertex indices.
class RegionSegmenter {
 public:
  bool holds(BodyRegion region, std::uint32_t point) const {
    const Joint bone = skin_vertex_bones()[point];
    const Vec3 place = skin_.points[point].cast<double>();
    const bool is_trunk = bone <= Joint::sacroiliac || (bone >= Joint::vl5 && bone <= Joint::vt1);
    const bool is_front = is_trunk && place.x() > at(Joint::vl3).x() + 0.03;
    const bool is_high = place.z() > at(Joint::vt10).z();
    if (region == BodyRegion::head) return bone >= Joint::skullbase && bone <= Joint::temporomandibular;
    if (region == BodyRegion::chest) return is_front && is_high;
    if (region == BodyRegion::belly) return is_front && !is_high && place.z() > at(Joint::humanoid_root).z();
    if (region == BodyRegion::hips)
      return bone <= Joint::sacroiliac || ((bone == Joint::l_hip || bone == Joint::r_hip) && along(bone, place) < 0.25);
    const std::size_t which = (index_of(region) - index_of(BodyRegion::shoulders)) % 3;
    const auto pair = static_cast<BodyRegion>(index_of(region) - which);
    return (which != 2 && limb_holds(pair, Side::left, bone, place)) ||
           (which != 1 && limb_holds(pair, Side::right, bone, place));
  }

  std::vector<SkinPatch> patches(BodyRegion region) const {
    constexpr float breadth = 0.05F;
    std::map<std::tuple<Joint, int, int, int>, SkinPatch> cells;
    const auto patch_at = [&](std::uint32_t point) -> SkinPatch& {
      const Eigen::Vector3i cell = (skin_.points[point] / breadth).array().floor().cast<int>();
      SkinPatch& patch = cells[{skin_vertex_bones()[point], cell.x(), cell.y(), cell.z()}];
      patch.bone = skin_vertex_bones()[point];
      return patch;
    };
    std::vector<bool> is_held(skin_.points.size());
    for (std::uint32_t point = 0; point < skin_.points.size(); ++point) {
      is_held[point] = holds(region, point);
      if (is_held[point]) patch_at(point).points.push_back(point);
    }
    for (const TriangleIndices& triangle : skin_triangles())
      if (std::ranges::all_of(triangle, [&](std::uint32_t point) -> bool { return is_held[point]; }))
        for (const std::uint32_t point : triangle)
          if (std::vector<TriangleIndices>& own = patch_at(point).triangles; own.empty() || own.back() != triangle)
            own.push_back(triangle);
    std::vector<SkinPatch> all;
    all.reserve(cells.size());
    for (auto& [key, patch] : cells) all.push_back(std::move(patch));
    return all;
  }

 private:
  const Vec3& at(Joint joint) const { return skin_.bind_pose[joint].translation; }

  /// The position along a bone, as a fraction of the distance to the next joint.
  double along(Joint bone, const Vec3& place) const {
    const Vec3 line = at(bone + 1) - at(bone);
    return line.dot(place - at(bone)) / line.squaredNorm();
  }

  bool limb_holds(BodyRegion pair, Side side, Joint bone, const Vec3& place) const {
    const Joint root = root_joint(pair <= BodyRegion::elbows ? arm_on(side) : leg_on(side));
    if (pair == BodyRegion::shoulders)
      return bone + 2 == root || bone + 1 == root || (bone == root && along(bone, place) < 0.45);
    if (pair == BodyRegion::thighs) return bone == root && along(bone, place) >= 0.25;
    if (pair == BodyRegion::shins) return bone == root + 1 && along(bone, place) >= 0.15;
    return (bone == root || bone == root + 1) &&
           (place - at(root + 1)).norm() < (pair == BodyRegion::knees ? 0.1 : 0.08);
  }

  Skin skin_ = make_skin(make_body(Sex::male, 50.0));
};

}  // namespace

const std::vector<SkinPatch>& patches_of(BodyRegion region) {
  static const auto all = [] {
    const RegionSegmenter segmenter;
    EnumArray<BodyRegion, std::vector<SkinPatch>, body_region_names.size()> made;
    for (std::size_t i = 0; i < body_region_names.size(); ++i)
      made.items[i] = segmenter.patches(static_cast<BodyRegion>(i));
    return made;
  }();
  return all[region];
}

}  // namespace crewfit
