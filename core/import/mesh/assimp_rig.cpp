#include "core/import/mesh/assimp_rig.h"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <map>
#include <span>

#include "core/base/text.h"
#include "core/import/mesh/assimp_values.h"

namespace crewfit {
namespace {

/// The limit on bones times frames.
constexpr double motion_limit = 2e7;

Transform without_scale(const Eigen::Affine3d& place) {
  // A mirrored bone keeps two of its axes, and the third is made to fit them.
  return {frame_with_axes(place.linear().col(0), place.linear().col(2)), place.translation()};
}

template <typename Key>
auto value_at(std::span<const Key> keys, double ticks) {
  const auto after = std::ranges::upper_bound(keys, ticks, {}, &Key::mTime);
  if (after == keys.begin() || after == keys.end()) return (after == keys.end() ? keys.back() : keys.front()).mValue;
  const Key& before = *std::prev(after);
  auto value = before.mValue;
  Assimp::Interpolator<Key>()(value, before, *after,
                              static_cast<float>((ticks - before.mTime) / (after->mTime - before.mTime)));
  return value;
}

Eigen::Affine3d place_at(const aiNode& node, const aiNodeAnim* channel, double ticks) {
  if (channel == nullptr) return affine_of(node.mTransformation);
  aiVector3D scale;
  aiQuaternion turn;
  aiVector3D shift;
  node.mTransformation.Decompose(scale, turn, shift);
  if (channel->mNumScalingKeys > 0)
    scale = value_at<aiVectorKey>({channel->mScalingKeys, channel->mNumScalingKeys}, ticks);
  if (channel->mNumRotationKeys > 0)
    turn = value_at<aiQuatKey>({channel->mRotationKeys, channel->mNumRotationKeys}, ticks);
  if (channel->mNumPositionKeys > 0)
    shift = value_at<aiVectorKey>({channel->mPositionKeys, channel->mNumPositionKeys}, ticks);
  return affine_of(aiMatrix4x4(scale, turn.Normalize(), shift));
}

class RigReader {
 public:
  explicit RigReader(const aiScene& scene) : scene_(scene) {
    std::vector<std::pair<const aiNode*, std::int32_t>> stack{{scene.mRootNode, -1}};
    while (!stack.empty()) {
      const auto [node, parent] = stack.back();
      stack.pop_back();
      const auto index = static_cast<std::int32_t>(nodes_.size());
      by_name_.emplace(node->mName.C_Str(), nodes_.size());
      nodes_.push_back(node);
      rig_.bones.push_back({decode_text(node->mName.C_Str()), parent});
      for (unsigned i = node->mNumChildren; i > 0; --i) stack.emplace_back(node->mChildren[i - 1], index);
    }
  }

  Result<Rig> read() {
    bind();
    for (std::size_t i = 0; i < nodes_.size(); ++i)
      for (const unsigned mesh : std::span(nodes_[i]->mMeshes, nodes_[i]->mNumMeshes))
        add_skin(*scene_.mMeshes[mesh], i);
    smooth_normals(rig_.skin);
    if (scene_.mNumAnimations > 0)
      if (const Status read = add_motion(
              *std::ranges::max(std::span(scene_.mAnimations, scene_.mNumAnimations), {}, &aiAnimation::mDuration));
          !read)
        return read.error();
    const auto is_usable = [](const Transform& place) {
      return place.translation.norm() < 1e9 && place.rotation.coeffs().allFinite();
    };
    if (!std::ranges::all_of(rig_.motion, is_usable) ||
        !std::ranges::all_of(rig_.bones, is_usable, &Rig::Bone::bound) ||
        !std::ranges::all_of(rig_.skin.positions, [](const Vec3f& point) { return point.allFinite(); }))
      return Error{.what = "a bone or a point of the skin has a place that is not a usable number"};
    return std::move(rig_);
  }

 private:
  Eigen::Affine3d of_parent(const std::vector<Eigen::Affine3d>& places, std::size_t node) const {
    const std::int32_t parent = rig_.bones[node].parent;
    return parent < 0 ? Eigen::Affine3d::Identity() : places[static_cast<std::size_t>(parent)];
  }

  /// Finds the bind pose. Skinned bones take it from their offset matrices; other nodes keep their local transforms.
  void bind() {
    std::map<std::size_t, Eigen::Affine3d> stated;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      bound_.push_back(of_parent(bound_, i) * affine_of(nodes_[i]->mTransformation));
      for (const unsigned mesh : std::span(nodes_[i]->mMeshes, nodes_[i]->mNumMeshes))
        for (const aiBone* const bone : std::span(scene_.mMeshes[mesh]->mBones, scene_.mMeshes[mesh]->mNumBones))
          if (const auto found = by_name_.find(bone->mName.C_Str()); found != by_name_.end())
            stated.emplace(found->second, bound_[i] * affine_of(bone->mOffsetMatrix).inverse());
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      bound_[i] = stated.contains(i) ? stated.at(i) : of_parent(bound_, i) * affine_of(nodes_[i]->mTransformation);
      rig_.bones[i].bound = without_scale(bound_[i]);
      const std::int32_t parent = rig_.bones[i].parent;
      is_carried_.push_back(stated.contains(i) || (parent >= 0 && is_carried_[static_cast<std::size_t>(parent)]));
    }
  }

  void add_skin(const aiMesh& source, std::size_t node) {
    // Keep an unskinned mesh only if it is attached to a bone: a helmet, say, but not the floor.
    if (!source.HasBones() && !is_carried_.at(node)) return;
    std::vector<Rig::Influence> influences(source.mNumVertices);
    Eigen::Affine3d place = bound_[node];
    for (const aiBone* const bone : std::span(source.mBones, source.mNumBones)) {
      const auto found = by_name_.find(bone->mName.C_Str());
      if (found == by_name_.end()) continue;
      place = bound_[found->second] * affine_of(bone->mOffsetMatrix);
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        Rig::Influence& influence = influences.at(weight.mVertexId);
        auto* const least = std::ranges::min_element(influence.weights);
        if (weight.mWeight <= *least) continue;
        *least = weight.mWeight;
        influence.bones[static_cast<std::size_t>(least - influence.weights.data())] =
            static_cast<std::uint32_t>(found->second);
      }
    }
    const Colour colour = colour_of(*scene_.mMaterials[source.mMaterialIndex]);
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
      const aiVector3D& point = source.mVertices[i];
      const aiColor4D* const own = source.HasVertexColors(0) ? &source.mColors[0][i] : nullptr;
      mesh.positions.emplace_back((place * Vec3(point.x, point.y, point.z)).cast<float>());
      mesh.colours.push_back(own ? Colour{own->r, own->g, own->b} : Colour{colour.red, colour.green, colour.blue});
      Eigen::Map<Eigen::Vector4f> weights(influences[i].weights.data());
      if (weights.sum() <= 0) influences[i] = {{static_cast<std::uint32_t>(node)}, {1}};
      weights /= weights.sum();
    }
    mesh.normals.resize(mesh.positions.size(), Vec3f::UnitZ());
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
      if (face.mNumIndices == 3) mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
    append(rig_.skin, mesh);
    rig_.influences.insert(rig_.influences.end(), influences.begin(), influences.end());
  }

  Status add_motion(const aiAnimation& animation) {
    const double ticks_per_second = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25.0;
    std::vector<const aiNodeAnim*> channels(nodes_.size());
    std::span<const aiQuatKey> densest;
    for (const aiNodeAnim* const channel : std::span(animation.mChannels, animation.mNumChannels)) {
      if (const auto found = by_name_.find(channel->mNodeName.C_Str()); found != by_name_.end())
        channels[found->second] = channel;
      if (channel->mNumRotationKeys > densest.size()) densest = {channel->mRotationKeys, channel->mNumRotationKeys};
    }
    if (densest.size() < 2) return Done{};
    // Motion capture has a key on every frame. Sparser, hand-set keys are resampled at 30 Hz.
    const double start = densest.front().mTime;
    const double spacing = (densest.back().mTime - start) / static_cast<double>(densest.size() - 1) / ticks_per_second;
    rig_.frame_seconds = Range{0.001, 0.051}.contains(spacing) ? spacing : 1.0 / 30;
    const double frames = 1 + std::round((std::max(animation.mDuration, densest.back().mTime) - start) /
                                         ticks_per_second / rig_.frame_seconds);
    if (!Range{1, motion_limit}.contains(frames * static_cast<double>(nodes_.size())))
      return Error{.what = fmt::format("its bones times its frames are more than {:.0f}", motion_limit)};
    std::vector<Eigen::Affine3d> places(nodes_.size());
    for (int frame = 0; frame < frames; ++frame)
      for (std::size_t i = 0; i < nodes_.size(); ++i) {
        places[i] = of_parent(places, i) *
                    place_at(*nodes_[i], channels[i], start + frame * rig_.frame_seconds * ticks_per_second);
        rig_.motion.push_back(without_scale(places[i]));
      }
    return Done{};
  }

  const aiScene& scene_;
  std::vector<const aiNode*> nodes_;
  std::map<std::string, std::size_t> by_name_;
  std::vector<Eigen::Affine3d> bound_;
  std::vector<bool> is_carried_;  ///< Whether each node is a skinned bone or a descendant of one.
  Rig rig_;
};

}  // namespace

Result<Rig> rig_of(const aiScene& scene) { return RigReader(scene).read(); }

}  // namespace crewfit
