#include "core/import/assimp_reader.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>

#include <set>

#include "core/base/text.h"
#include "core/import/assimp_rig.h"
#include "core/import/assimp_values.h"
#include "core/import/completeness.h"
#include "core/import/weld.h"
#include "core/scene/import_model.h"

namespace crewfit {
namespace {

/// Gives assimp the bytes that were checked, and lets it find materials and buffers beside the file.
class CheckedFile final : public Assimp::DefaultIOSystem {
 public:
  CheckedFile(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (name_ != name) return DefaultIOSystem::Open(name, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
  }

 private:
  std::string name_;
  std::string_view bytes_;
};

/// Text formats as Windows editors save them: with a byte-order mark, or in UTF-16.
void make_plain(std::string_view extension, std::string& bytes) {
  const bool marked =
      bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const std::set<std::string_view> text_formats{".obj", ".stl", ".ply", ".ac", ".off", ".gltf", ".fbx"};
  if (marked && text_formats.contains(extension)) bytes = decode_text(bytes);
  if (extension != ".obj" || (bytes.find(" .") == std::string::npos && bytes.find("\t.") == std::string::npos)) return;

  // assimp drops an OBJ vertex that has a number written as ".5".
  std::string padded;
  for (const std::string_view line : split(bytes, '\n')) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[0] == 'v' && line[i] == '.' && (line[i - 1] == ' ' || line[i - 1] == '\t')) padded += '0';
      padded += line[i];
    }
    padded += '\n';
  }
  padded.pop_back();
  bytes = std::move(padded);
}

std::string_view between(std::string_view text, std::string_view before, std::string_view stops) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  text.remove_prefix(std::min(text.find_first_not_of(" =\"'\r\n\t"), text.size()));
  return text.substr(0, text.find_first_of(stops));
}

void read_fbx_conventions(const aiMetadata& metadata, Model& model) {
  float centimetres = 1.0F;
  double precise_centimetres = 0.0;
  metadata.Get("UnitScaleFactor", centimetres);
  if (!metadata.Get("UnitScaleFactor", precise_centimetres))
    precise_centimetres = parse_number(fmt::format("{}", centimetres)).value_or(1.0);
  if (precise_centimetres > 0) model.metres_per_unit = precise_centimetres / 100;
  std::int32_t axis = 1;
  std::int32_t sign = 1;
  metadata.Get("UpAxis", axis);
  metadata.Get("UpAxisSign", sign);
  if (axis >= 0 && axis < 3) model.up = static_cast<Axis>(2 * axis + (sign < 0 ? 1 : 0));
}

/// Notes the unit and up axis that the file states. Returns whether assimp has put its own conversion on the root.
bool read_conventions(std::string_view extension, std::string_view bytes, const aiScene& scene, Model& model) {
  if (extension == ".gltf" || extension == ".glb") {
    model.metres_per_unit = 1.0;
    model.up = Axis::plus_y;
  } else if (extension == ".fbx" && scene.mMetaData != nullptr) {
    read_fbx_conventions(*scene.mMetaData, model);
  } else if (extension == ".dae") {
    const double metres = parse_number(between(between(bytes, "<unit", ">"), "meter=", "\"'")).value_or(1.0);
    model.metres_per_unit = metres > 0 ? metres : 1.0;
    const std::string_view up = between(bytes, "<up_axis>", "_");
    model.up = enum_named<Axis>(axis_names, "+" + lower_case(up)).value_or(Axis::plus_y);
    return true;
  } else if (extension == ".ac") {
    model.up = Axis::plus_y;
  } else if (extension == ".3ds" || extension == ".dxf" || extension == ".ase") {
    model.up = Axis::plus_z;
    return true;
  }
  return false;
}

Mesh convert(const aiMesh& source, Colour colour, const Eigen::Affine3d& file_from_node, bool keep_normals) {
  Welder welder(source.mNumVertices);
  const Mat3 turn_normal = file_from_node.linear().inverse().transpose();
  std::vector<std::uint32_t> renumbered(source.mNumVertices, UINT32_MAX);
  const auto corner = [&](unsigned index) {
    if (renumbered[index] != UINT32_MAX) return renumbered[index];
    const aiVector3D& p = source.mVertices[index];
    const aiVector3D n = keep_normals && source.HasNormals() ? source.mNormals[index] : aiVector3D();
    const Vec3 normal = (turn_normal * Vec3(n.x, n.y, n.z)).normalized();
    const aiColor4D* const own = source.HasVertexColors(0) ? &source.mColors[0][index] : nullptr;
    return renumbered[index] = welder.corner((file_from_node * Vec3(p.x, p.y, p.z)).cast<float>(),
                                             normal.allFinite() ? Vec3f(normal.cast<float>()) : Vec3f::Zero(),
                                             own ? Colour{own->r, own->g, own->b, colour.alpha} : colour);
  };
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
    if (face.mNumIndices == 3)
      welder.mesh.triangles.push_back({corner(face.mIndices[0]), corner(face.mIndices[1]), corner(face.mIndices[2])});
  return std::move(welder.mesh);
}

std::string name_of(const aiNode& node, const aiScene& scene, const Path& file) {
  // assimp invents names such as "<STL_BINARY>" and "nodes[3]" where the file has none.
  const auto is_given = [](std::string_view name) {
    return !name.empty() && !name.starts_with('<') && !name.starts_with("nodes[") && !name.starts_with("meshes[") &&
           !name.starts_with("nodes_") && name != "defaultobject";
  };
  std::string name = node.mName.C_Str();
  if (!is_given(name) && node.mNumMeshes > 0) name = scene.mMeshes[node.mMeshes[0]]->mName.C_Str();
  return is_given(name) ? decode_text(trimmed(name)) : text_of(file.stem());
}

void add_nodes(const aiScene& scene, const Path& file, bool ignore_root_transform, Model& model) {
  struct Waiting {
    const aiNode* node;
    std::int32_t parent;
    Eigen::Affine3d file_from_parent;
  };
  // Those of an STL file say no more than its triangles do, and would keep their corners from being shared.
  const bool keep_normals = extension_of(file) != ".stl";
  std::vector<Waiting> stack{{scene.mRootNode, -1, Eigen::Affine3d::Identity()}};
  while (!stack.empty()) {
    const auto [node, parent, file_from_parent] = stack.back();
    stack.pop_back();
    const bool is_root = node == scene.mRootNode;
    const Eigen::Affine3d file_from_node =
        is_root && ignore_root_transform ? file_from_parent : file_from_parent * affine_of(node->mTransformation);
    std::int32_t holder = parent;
    const bool is_pivot = std::string_view(node->mName.C_Str()).find("$AssimpFbx$") != std::string_view::npos;
    if (node->mNumMeshes > 0 || (!is_root && !is_pivot)) {
      holder = static_cast<std::int32_t>(model.nodes.size());
      Model::Node& added = model.nodes.emplace_back();
      added.name = added.name_in_file = name_of(*node, scene, file);
      added.parent = parent;
      for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
        const aiMesh& source = *scene.mMeshes[index];
        append(added.mesh,
               convert(source, colour_of(*scene.mMaterials[source.mMaterialIndex]), file_from_node, keep_normals));
      }
    }
    for (unsigned i = node->mNumChildren; i > 0; --i) stack.push_back({node->mChildren[i - 1], holder, file_from_node});
  }
}

/// `use` is given the scene, and a model with only the file's conventions.
template <typename T, typename Use>
Result<T> with_scene(const Path& file, bool keeps_pivots, const Use& use) {
  const auto failure = [&](const std::string& what) { return Error{text_of(file), "", what}; };
  const std::string extension = extension_of(file);
  Result<std::string> bytes = read_file(file, model_size_limit);
  if (!bytes) return bytes.error();
  make_plain(extension, *bytes);
  if (const auto sign = sign_of_truncation(extension, *bytes)) return failure("the file is cut off: " + *sign);

  Assimp::Importer importer;
  importer.SetIOHandler(new CheckedFile(text_of(file), *bytes));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, keeps_pivots);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  const aiScene* const scene =
      importer.ReadFile(text_of(file), static_cast<unsigned>(aiProcess_ValidateDataStructure) | aiProcess_Triangulate);
  if (scene == nullptr && !importer.IsExtensionSupported(extension))
    return failure("cannot be read: Crewfit does not know this format; save it as STEP, OBJ, glTF or STL");
  if (scene == nullptr || scene->mRootNode == nullptr)
    return failure(
        fmt::format("cannot be read as a mesh; it may be damaged or cut off ({})", importer.GetErrorString()));

  Model model;
  const bool root_is_converted = read_conventions(extension, *bytes, *scene, model);
  return use(*scene, std::move(model), root_is_converted);
}

}  // namespace

Result<Model> read_with_assimp(const Path& file) {
  return with_scene<Model>(file, true, [&](const aiScene& scene, Model model, bool root_is_converted) {
    add_nodes(scene, file, root_is_converted, model);
    return model;
  });
}

Result<Rig> read_rig_with_assimp(const Path& file) {
  return with_scene<Rig>(file, false, [](const aiScene& scene, const Model& model, bool root_is_converted) {
    Result<Rig> rig = rig_of(scene);
    if (rig) rig->metres_per_unit = root_is_converted ? 1.0 : model.metres_per_unit;
    return rig;
  });
}

}  // namespace crewfit
