#include "report/export/glb.h"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <sstream>

#include "kinematics/skin/topology.h"

namespace crewfit {
namespace {

template <typename Vector>
std::vector<double> doubles_of(const Vector& vector) {
  return {vector.data(), vector.data() + vector.size()};
}

/// Appends to one of a model's lists, and gives the index by which glTF refers to the item.
template <typename Item>
int add_indexed(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

/// Keeps each quaternion in the hemisphere of the last, so that a player interpolates the short way round.
void append_rotation(std::vector<Eigen::Vector4f>& keys, const Quat& rotation) {
  const Eigen::Vector4f key = rotation.normalized().coeffs().cast<float>();
  keys.push_back(!keys.empty() && key.dot(keys.back()) < 0 ? Eigen::Vector4f(-key) : key);
}

std::size_t parent_bone(std::size_t bone) {
  if (bone < joint_count) return index_of(parent_of(joint_at(bone)));
  return index_of(root_joint(arm_on(bone < joint_count + 2 ? Side::left : Side::right))) + (bone - joint_count) % 2;
}

std::string bone_name(std::size_t bone) {
  return bone < joint_count ? std::string(joint_names[joint_at(bone)])
                            : fmt::format("{}_twist", joint_names[joint_at(parent_bone(bone))]);
}

float srgb_to_linear(float srgb) { return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F); }

class GlbWriter {
 public:
  explicit GlbWriter(const StudyRun& run) : run_(run) {}

  Result<std::string> write() {
    const World& world = run_.world();
    std::vector<std::vector<Vec3f>> shifts(world.layout->scene.assemblies.size());
    std::vector<std::vector<Eigen::Vector4f>> turns(shifts.size());
    Frame frame = run_.assessment.frame;
    for (std::size_t i = 0; i < run_.timeline.frame_count(); ++i) {
      run_.timeline.arrange(world, static_cast<double>(i) / run_.timeline.rate, frame);
      for (std::size_t assembly = 0; assembly < shifts.size(); ++assembly) {
        const Transform place = assembly_transform(world, frame, assembly);
        shifts[assembly].emplace_back(place.translation.cast<float>());
        append_rotation(turns[assembly], place.rotation);
      }
    }
    for (const Scene::Part& part : world.layout->scene.parts) {
      if (part.invisible || part.mesh->triangles.empty()) continue;
      top_.push_back(add_node(part.full_name(), add_mesh(*part.mesh, part.see_through)));
      model_.nodes.back().translation = doubles_of(shifts[part.assembly].front());
      model_.nodes.back().rotation = doubles_of(turns[part.assembly].front());
      animate(top_.back(), "translation", shifts[part.assembly]);
      animate(top_.back(), "rotation", turns[part.assembly]);
    }
    for (std::size_t member = 0; member < world.crew.size(); ++member) add_member(member);
    return finish();
  }

  Result<std::string> write(std::span<const NamedMesh> meshes) {
    for (const auto& [name, mesh] : meshes) top_.push_back(add_node(name, add_mesh(mesh, true)));
    return finish();
  }

 private:
  Result<std::string> finish() {
    roots_.push_back(add_node("z up"));
    model_.nodes.back().rotation = doubles_of(y_up_from_z_up().coeffs());
    model_.nodes.back().children = top_;
    model_.scenes.emplace_back().nodes = roots_;
    model_.defaultScene = 0;
    model_.asset.generator = "Crewfit";
    for (const double alpha : {1.0, 0.25}) {
      tinygltf::Material& material = model_.materials.emplace_back();
      material.pbrMetallicRoughness.baseColorFactor[3] = alpha;
      material.pbrMetallicRoughness.metallicFactor = 0;
      material.pbrMetallicRoughness.roughnessFactor = 0.8;
      material.doubleSided = true;
      material.alphaMode = alpha < 1 ? "BLEND" : "OPAQUE";
    }
    animation_.name = "tasks";
    if (times_) model_.animations.push_back(std::move(animation_));
    if (!bytes_.empty()) model_.buffers.emplace_back().data = std::move(bytes_);
    std::ostringstream stream;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, stream, /*prettyPrint=*/false, /*writeBinary=*/true);
    if (stream.view().size() > std::numeric_limits<std::uint32_t>::max())
      return Error{.what = "this would pass the 4 GB that a .glb file can hold"};
    return std::move(stream).str();
  }

  int add_node(const std::string& name, int mesh = -1) {
    tinygltf::Node node;
    node.name = name;
    node.mesh = mesh;
    return add_indexed(model_.nodes, std::move(node));
  }

  template <typename Element>
  int add_accessor(const std::vector<Element>& elements, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT,
                   std::size_t per_element = 1) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = bytes_.size();
    view.byteLength = elements.size() * sizeof(Element);
    const auto* const first = reinterpret_cast<const unsigned char*>(elements.data());
    bytes_.insert(bytes_.end(), first, first + view.byteLength);
    tinygltf::Accessor accessor;
    accessor.bufferView = add_indexed(model_.bufferViews, std::move(view));
    accessor.componentType = component;
    accessor.count = elements.size() * per_element;
    accessor.type = type;
    return add_indexed(model_.accessors, std::move(accessor));
  }

  int add_mesh(const Mesh& mesh, bool is_glass, std::map<std::string, int> attributes = {}) {
    attributes["POSITION"] = add_accessor(mesh.positions, TINYGLTF_TYPE_VEC3);
    model_.accessors.back().minValues = doubles_of(bounds_of(mesh).min());
    model_.accessors.back().maxValues = doubles_of(bounds_of(mesh).max());
    std::vector<Vec3f> normals = mesh.normals;
    for (Vec3f& normal : normals) normal = normal.isZero() ? Vec3f::UnitZ() : normal.normalized();
    attributes["NORMAL"] = add_accessor(normals, TINYGLTF_TYPE_VEC3);
    std::vector<Vec3f> colours;
    colours.reserve(mesh.colours.size());
    for (const Colour& colour : mesh.colours)
      colours.emplace_back(srgb_to_linear(colour.red), srgb_to_linear(colour.green), srgb_to_linear(colour.blue));
    attributes["COLOR_0"] = add_accessor(colours, TINYGLTF_TYPE_VEC3);
    tinygltf::Mesh out;
    tinygltf::Primitive& primitive = out.primitives.emplace_back();
    primitive.attributes = std::move(attributes);
    primitive.indices = add_accessor(mesh.triangles, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 3);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = is_glass ? 1 : 0;
    return add_indexed(model_.meshes, std::move(out));
  }

  int add_skin_mesh(const Body& body, const Skin& skin) {
    const Mesh mesh = pose_skin(body, skin, skin.bind_pose);
    std::vector<std::array<std::uint8_t, 4>> bones;
    std::vector<std::array<float, 4>> weights;
    for (SkinTopology::Influence influence : skin_topology().influences) {
      const float sum = influence.weights[0] + influence.weights[1] + influence.weights[2] + influence.weights[3];
      for (std::size_t i = 0; i < 4; ++i) {
        influence.weights[i] /= sum;
        if (influence.weights[i] == 0) influence.bones[i] = 0;
      }
      bones.push_back(influence.bones);
      weights.push_back(influence.weights);
    }
    const std::size_t eyeball = (mesh.positions.size() - bones.size()) / 2;
    for (const Joint eye : {Joint::l_eyeball_joint, Joint::r_eyeball_joint})
      bones.resize(bones.size() + eyeball, {static_cast<std::uint8_t>(eye), 0, 0, 0});
    weights.resize(bones.size(), {1, 0, 0, 0});
    return add_mesh(mesh, false,
                    {{"JOINTS_0", add_accessor(bones, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)},
                     {"WEIGHTS_0", add_accessor(weights, TINYGLTF_TYPE_VEC4)}});
  }

  std::array<Transform, bone_count> local_bones(std::size_t member, std::size_t frame) const {
    const Skeleton& skeleton = run_.world().crew[member].body->skeleton;
    const Figure figure =
        run_.timeline.figure_at(run_.world(), member, static_cast<double>(frame) / run_.timeline.rate);
    std::array<Transform, bone_count> bones = bones_of(skeleton, pose_of(skeleton, figure.posture));
    for (std::size_t bone = bone_count - 1; bone > 0; --bone)
      bones[bone] = inverse(bones[parent_bone(bone)]) * bones[bone];
    return bones;
  }

  /// Adds an animation channel, unless the values are constant.
  template <typename Value>
  void animate(int node, std::string_view path, const std::vector<Value>& values) {
    if (std::ranges::all_of(values, [&](const Value& value) { return (value - values.front()).norm() < 1e-6F; }))
      return;
    if (!times_) {
      std::vector<float> times;
      times.reserve(values.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        times.push_back(static_cast<float>(static_cast<double>(i) / run_.timeline.rate));
      times_ = add_accessor(times, TINYGLTF_TYPE_SCALAR);
      model_.accessors.back().minValues = {times.front()};
      model_.accessors.back().maxValues = {times.back()};
    }
    tinygltf::AnimationSampler sampler;
    sampler.input = *times_;
    sampler.output = add_accessor(values, path == "rotation" ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
    tinygltf::AnimationChannel& channel = animation_.channels.emplace_back();
    channel.sampler = add_indexed(animation_.samplers, std::move(sampler));
    channel.target_node = node;
    channel.target_path = path;
  }

  void add_animation(std::size_t member, const std::vector<int>& joints) {
    std::vector<Vec3f> places;
    std::vector<std::vector<Eigen::Vector4f>> turns(bone_count);
    for (std::size_t frame = 0; frame < run_.timeline.frame_count(); ++frame) {
      const std::array<Transform, bone_count> bones = local_bones(member, frame);
      places.emplace_back(bones[0].translation.cast<float>());
      for (std::size_t bone = 0; bone < bone_count; ++bone) append_rotation(turns[bone], bones[bone].rotation);
    }
    animate(joints[0], "translation", places);
    for (std::size_t bone = 0; bone < bone_count; ++bone) animate(joints[bone], "rotation", turns[bone]);
  }

  void add_member(std::size_t member) {
    const Member& who = run_.world().crew[member];
    const Skin& skin = *run_.assessment.skins[member];
    const std::size_t first = model_.nodes.size();
    const std::array<Transform, bone_count> start = local_bones(member, 0);
    const std::array<Transform, bone_count> bound = bones_of(who.body->skeleton, skin.bind_pose);
    tinygltf::Skin rig;
    std::vector<Eigen::Matrix4f> inverse_bind_matrices;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      // Many programs find a bone by its name alone.
      const std::string name =
          run_.world().crew.size() == 1 ? bone_name(bone) : fmt::format("{}:{}", who.name, bone_name(bone));
      rig.joints.push_back(add_node(name));
      model_.nodes.back().translation = doubles_of(start[bone].translation);
      model_.nodes.back().rotation = doubles_of(start[bone].rotation.normalized().coeffs());
      if (bone > 0) model_.nodes[first + parent_bone(bone)].children.push_back(rig.joints.back());
      const Transform undone = inverse(bound[bone]);
      inverse_bind_matrices.emplace_back(
          (Eigen::Translation3d(undone.translation) * undone.rotation).matrix().cast<float>());
    }
    rig.skeleton = rig.joints[0];
    rig.inverseBindMatrices = add_accessor(inverse_bind_matrices, TINYGLTF_TYPE_MAT4);
    top_.push_back(rig.skeleton);
    roots_.push_back(add_node(who.name, add_skin_mesh(*who.body, skin)));
    model_.nodes.back().skin = add_indexed(model_.skins, rig);
    add_animation(member, rig.joints);
  }

  const StudyRun& run_;
  tinygltf::Model model_;
  tinygltf::Animation animation_;
  std::vector<unsigned char> bytes_;
  std::optional<int> times_;
  std::vector<int> top_;    ///< Children of the node that rotates z up to y up.
  std::vector<int> roots_;  ///< That node, and the skins, which follow only their joints.
};

}  // namespace

Result<std::string> format_glb(const StudyRun& run, std::span<const NamedMesh> meshes) {
  return GlbWriter(run).write(meshes);
}

Result<std::string> format_glb(const StudyRun& run) { return GlbWriter(run).write(); }

}  // namespace crewfit
