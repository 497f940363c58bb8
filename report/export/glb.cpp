#include "report/export/glb.h"

#include <fmt/format.h>

#include "core/io/json.h"
#include "kinematics/skin/topology.h"

namespace crewfit {
namespace {

constexpr int unsigned_byte = 5121;
constexpr int unsigned_int = 5125;
constexpr int gltf_float = 5126;

template <typename Numbers>
Json list(const Numbers& numbers) {
  return Json::array_of(numbers, [](auto number) { return static_cast<double>(number); });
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
        const Eigen::Vector4f turn = place.rotation.normalized().coeffs().cast<float>();
        turns[assembly].push_back(i > 0 && turn.dot(turns[assembly].back()) < 0 ? Eigen::Vector4f(-turn) : turn);
      }
    }
    for (const Scene::Part& part : world.layout->scene.parts) {
      if (part.invisible || part.mesh->triangles.empty()) continue;

      top_.push_back(
          add(nodes_, Json::object({{"name", part.full_name()},
                                    {"translation", list(shifts[part.assembly].front())},
                                    {"mesh", add_mesh(*part.mesh, attributes_of(*part.mesh), part.see_through)}})));
      animate(top_.back(), "translation", shifts[part.assembly]);
      animate(top_.back(), "rotation", turns[part.assembly]);
    }
    for (std::size_t member = 0; member < world.crew.size(); ++member) add_member(member);
    return finish();
  }

  Result<std::string> write(std::span<const NamedMesh> meshes) {
    for (const auto& [name, mesh] : meshes)
      top_.push_back(add(nodes_, Json::object({{"name", name}, {"mesh", add_mesh(mesh, attributes_of(mesh), true)}})));
    return finish();
  }

 private:
  Result<std::string> finish() {
    Json turned = Json::object({{"name", "z up"}, {"rotation", list(y_up_from_z_up().coeffs())}});
    if (!top_.empty()) turned.add("children", list(top_));
    skinned_.push_back(add(nodes_, turned));
    return packed(format_json(document()));
  }

  static std::size_t add(Json& list, Json item) {
    list.items.push_back(std::move(item));
    return list.items.size() - 1;
  }

  template <typename Element>
  std::size_t add_accessor(const std::vector<Element>& elements, std::string_view type, int component,
                           std::size_t per_element = 1) {
    const std::size_t size = elements.size() * sizeof(Element);
    const std::size_t view =
        add(views_, Json::object({{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", size}}));
    bytes_.append(reinterpret_cast<const char*>(elements.data()), size);
    return add(accessors_, Json::object({{"bufferView", view},
                                         {"componentType", component},
                                         {"count", elements.size() * per_element},
                                         {"type", type}}));
  }

  Json attributes_of(const Mesh& mesh) {
    const std::size_t positions = add_accessor(mesh.positions, "VEC3", gltf_float);
    accessors_.items.back().add("min", list(bounds_of(mesh).min()));
    accessors_.items.back().add("max", list(bounds_of(mesh).max()));
    std::vector<Vec3f> normals = mesh.normals;
    for (Vec3f& normal : normals) normal = normal.isZero() ? Vec3f::UnitZ() : normal.normalized();
    std::vector<Vec3f> colours;
    colours.reserve(mesh.colours.size());
    for (const Colour& colour : mesh.colours)
      colours.emplace_back(srgb_to_linear(colour.red), srgb_to_linear(colour.green), srgb_to_linear(colour.blue));
    return Json::object({{"POSITION", positions},
                         {"NORMAL", add_accessor(normals, "VEC3", gltf_float)},
                         {"COLOR_0", add_accessor(colours, "VEC3", gltf_float)}});
  }

  std::size_t add_mesh(const Mesh& mesh, const Json& attributes, bool is_glass) {
    const Json primitive = Json::object({{"attributes", attributes},
                                         {"indices", add_accessor(mesh.triangles, "SCALAR", unsigned_int, 3)},
                                         {"material", is_glass ? 1 : 0}});
    return add(meshes_, Json::object({{"primitives", Json::array({primitive})}}));
  }

  std::size_t add_skin_mesh(const Body& body, const Skin& skin) {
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
    Json attributes = attributes_of(mesh);
    attributes.add("JOINTS_0", add_accessor(bones, "VEC4", unsigned_byte));
    attributes.add("WEIGHTS_0", add_accessor(weights, "VEC4", gltf_float));
    return add_mesh(mesh, attributes, false);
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
  void animate(std::size_t node, std::string_view path, const std::vector<Value>& values) {
    if (std::ranges::all_of(values, [&](const Value& value) { return (value - values.front()).norm() < 1e-6F; }))
      return;
    if (!times_) {
      std::vector<float> times;
      times.reserve(values.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        times.push_back(static_cast<float>(static_cast<double>(i) / run_.timeline.rate));
      times_ = add_accessor(times, "SCALAR", gltf_float);
      accessors_.items.back().add("min", list(std::array{times.front()}));
      accessors_.items.back().add("max", list(std::array{times.back()}));
    }
    const std::size_t sampler = add(
        samplers_, Json::object({{"input", *times_},
                                 {"output", add_accessor(values, path == "rotation" ? "VEC4" : "VEC3", gltf_float)}}));
    add(channels_, Json::object({{"sampler", sampler}, {"target", Json::object({{"node", node}, {"path", path}})}}));
  }

  void add_animation(std::size_t member, std::size_t first_node) {
    std::vector<Vec3f> places;
    std::vector<std::vector<Eigen::Vector4f>> turns(bone_count);
    for (std::size_t frame = 0; frame < run_.timeline.frame_count(); ++frame) {
      const std::array<Transform, bone_count> bones = local_bones(member, frame);
      places.emplace_back(bones[0].translation.cast<float>());
      for (std::size_t bone = 0; bone < bone_count; ++bone) {
        const Eigen::Vector4f turn = bones[bone].rotation.normalized().coeffs().cast<float>();
        turns[bone].emplace_back(frame > 0 && turn.dot(turns[bone].back()) < 0 ? Eigen::Vector4f(-turn) : turn);
      }
    }
    animate(first_node, "translation", places);
    for (std::size_t bone = 0; bone < bone_count; ++bone) animate(first_node + bone, "rotation", turns[bone]);
  }

  void add_member(std::size_t member) {
    const Member& who = run_.world().crew[member];
    const Skin& skin = *run_.assessment.skins[member];
    const std::size_t first = nodes_.items.size();
    const std::array<Transform, bone_count> start = local_bones(member, 0);
    const std::array<Transform, bone_count> bound = bones_of(who.body->skeleton, skin.bind_pose);
    std::vector<std::size_t> joints;
    std::vector<Eigen::Matrix4f> inverse_bind_matrices;
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
      std::vector<std::size_t> children;
      for (std::size_t child = 1; child < bone_count; ++child)
        if (parent_bone(child) == bone) children.push_back(first + child);
      // Many programs find a bone by its name alone.
      const std::string name =
          run_.world().crew.size() == 1 ? bone_name(bone) : fmt::format("{}:{}", who.name, bone_name(bone));
      Json node = Json::object({{"name", name},
                                {"translation", list(start[bone].translation)},
                                {"rotation", list(start[bone].rotation.normalized().coeffs())}});
      if (!children.empty()) node.add("children", list(children));
      joints.push_back(add(nodes_, std::move(node)));
      const Transform undone = inverse(bound[bone]);
      inverse_bind_matrices.emplace_back(
          (Eigen::Translation3d(undone.translation) * undone.rotation).matrix().cast<float>());
    }
    top_.push_back(first);
    const std::size_t rig =
        add(skins_, Json::object({{"joints", list(joints)},
                                  {"skeleton", first},
                                  {"inverseBindMatrices", add_accessor(inverse_bind_matrices, "MAT4", gltf_float)}}));
    skinned_.push_back(
        add(nodes_, Json::object({{"name", who.name}, {"mesh", add_skin_mesh(*who.body, skin)}, {"skin", rig}})));
    add_animation(member, first);
  }

  Json document() const {
    const auto material = [](double alpha) {
      const Json surface = Json::object({{"baseColorFactor", list(std::array{1.0, 1.0, 1.0, alpha})},
                                         {"metallicFactor", 0},
                                         {"roughnessFactor", 0.8}});
      return Json::object(
          {{"pbrMetallicRoughness", surface}, {"doubleSided", true}, {"alphaMode", alpha < 1 ? "BLEND" : "OPAQUE"}});
    };
    Json out = Json::object({{"asset", Json::object({{"version", "2.0"}, {"generator", "Crewfit"}})},
                             {"scene", 0},
                             {"scenes", Json::array({Json::object({{"nodes", list(skinned_)}})})},
                             {"materials", Json::array({material(1.0), material(0.25)})}});
    for (const auto& [key, items] : {std::pair{"nodes", &nodes_},
                                     {"meshes", &meshes_},
                                     {"skins", &skins_},
                                     {"accessors", &accessors_},
                                     {"bufferViews", &views_}})
      if (!items->items.empty()) out.add(key, *items);
    if (!bytes_.empty()) out.add("buffers", Json::array({Json::object({{"byteLength", bytes_.size()}})}));
    if (times_)
      out.add("animations",
              Json::array({Json::object({{"name", "tasks"}, {"samplers", samplers_}, {"channels", channels_}})}));
    return out;
  }

  Result<std::string> packed(std::string json) const {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::size_t size = 20 + json.size() + (bytes_.empty() ? 0 : 8 + bytes_.size());
    if (size > std::numeric_limits<std::uint32_t>::max())
      return Error{.what = "this would pass the 4 GB that a .glb file can hold"};
    const auto word = [](std::size_t value) {
      std::string bytes;
      for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>((value >> shift) & 0xFFU);
      return bytes;
    };
    std::string file = "glTF" + word(2) + word(size) + word(json.size()) + "JSON" + json;
    if (!bytes_.empty()) file.append(word(bytes_.size())).append("BIN").append(1, '\0').append(bytes_);
    return file;
  }

  const StudyRun& run_;
  std::string bytes_;
  Json nodes_ = Json::array();
  Json meshes_ = Json::array();
  Json skins_ = Json::array();
  Json accessors_ = Json::array();
  Json views_ = Json::array();
  Json samplers_ = Json::array();
  Json channels_ = Json::array();
  std::optional<std::size_t> times_;
  std::vector<std::size_t> top_;      ///< Children of the root node, which rotates z up to y up.
  std::vector<std::size_t> skinned_;  ///< Top-level nodes: that root, and the skins, which follow only their joints.
};

}  // namespace

Result<std::string> format_glb(const StudyRun& run, std::span<const NamedMesh> meshes) {
  return GlbWriter(run).write(meshes);
}

Result<std::string> format_glb(const StudyRun& run) { return GlbWriter(run).write(); }

}  // namespace crewfit
