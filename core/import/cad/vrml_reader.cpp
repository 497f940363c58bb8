// Reads VRML 1 and 2 with Coin.

#include <Inventor/SoDB.h>
#include <Inventor/SoInput.h>
#include <Inventor/SoPrimitiveVertex.h>
#include <Inventor/VRMLnodes/SoVRMLCoordinate.h>
#include <Inventor/VRMLnodes/SoVRMLIndexedFaceSet.h>
#include <Inventor/VRMLnodes/SoVRMLInline.h>
#include <Inventor/VRMLnodes/SoVRMLLOD.h>
#include <Inventor/VRMLnodes/SoVRMLShape.h>
#include <Inventor/VRMLnodes/SoVRMLText.h>
#include <Inventor/actions/SoCallbackAction.h>
#include <Inventor/errors/SoDebugError.h>
#include <Inventor/errors/SoReadError.h>
#include <Inventor/misc/SoChildList.h>
#include <Inventor/nodes/SoComplexity.h>
#include <Inventor/nodes/SoSeparator.h>

#include <charconv>

#include "core/base/text.h"
#include "core/import/cad/cad_reader.h"
#include "core/import/weld.h"

namespace crewfit {
namespace {

/// Coin accepts only ASCII in names, so other bytes are escaped as this prefix and two hex digits.
constexpr std::string_view escape = "_x_";

std::string escaped(std::string_view text) {
  std::string plain;
  bool in_string = false;
  bool in_comment = false;
  for (const char letter : text) {
    in_comment = (in_comment || (letter == '#' && !in_string)) && letter != '\n' && letter != '\r';
    if (letter == '"' && !in_comment && !plain.ends_with('\\')) in_string = !in_string;
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x80 || in_string)
      plain += letter;
    else
      plain += fmt::format("{}{:02x}", escape, byte);
  }
  return plain;
}

std::string unescaped(std::string name) {
  for (std::size_t at = name.find(escape); at != std::string::npos && at + 5 <= name.size();
       at = name.find(escape, at + 1))
    if (unsigned char byte = 0;
        std::from_chars(&name[at + 3], &name[at + 5], byte, 16).ptr == &name[at + 5] && byte >= 0x80)
      name.replace(at, 5, 1, static_cast<char>(byte));
  return name;
}

template <typename Kind>
bool is_a(const SoNode& node) {
  return dynamic_cast<const Kind*>(&node) != nullptr;
}

bool has_stray_index(const SoVRMLIndexedFaceSet& faces) {
  const auto* const coordinates = dynamic_cast<const SoVRMLCoordinate*>(faces.coord.getValue());
  const int count = coordinates == nullptr ? 0 : coordinates->point.getNum();
  for (int i = 0; i < faces.coordIndex.getNum(); ++i)
    if (faces.coordIndex[i] >= count || faces.coordIndex[i] < -1) return true;
  return false;
}

/// Makes a model node for each named VRML node, and gives each triangle to its nearest named ancestor.
class VrmlWalker {
 public:
  explicit VrmlWalker(ModelBuilder& builder) : builder_(builder), contexts_{builder.add_node(builder.root, "")} {}

  void walk(SoNode& scene) {
    SoCallbackAction action;
    action.addPreCallback(
        SoNode::getClassTypeId(),
        [](void* self, SoCallbackAction* /*action*/, const SoNode* node) {
          return static_cast<VrmlWalker*>(self)->enter(*const_cast<SoNode*>(node));
        },
        this);
    action.addPostCallback(
        SoNode::getClassTypeId(),
        [](void* self, SoCallbackAction* /*action*/, const SoNode* /*node*/) {
          static_cast<VrmlWalker*>(self)->leave();
          return SoCallbackAction::CONTINUE;
        },
        this);
    action.addTriangleCallback(
        SoNode::getClassTypeId(),
        [](void* self, SoCallbackAction* state, const SoPrimitiveVertex* a, const SoPrimitiveVertex* b,
           const SoPrimitiveVertex* c) {
          for (const SoPrimitiveVertex* const vertex : {a, b, c})
            static_cast<VrmlWalker*>(self)->add_corner(*state, *vertex);
        },
        this);
    action.apply(&scene);
  }

 private:
  SoCallbackAction::Response enter(SoNode& node) {
    const bool can_be_a_part =
        is_a<SoGroup>(node) || is_a<SoVRMLShape>(node) || is_a<SoShape>(node) || is_a<SoVRMLInline>(node);
    const std::string name = can_be_a_part ? unescaped(node.getName().getString()) : "";
    contexts_.push_back(name.empty() ? contexts_.back() : builder_.add_node(contexts_.back(), name));
    // Clearing the ranges makes Coin pick the finest level of detail.
    if (auto* const levels = dynamic_cast<SoVRMLLOD*>(&node)) levels->range.setNum(0);
    if (const auto* const faces = dynamic_cast<SoVRMLIndexedFaceSet*>(&node);
        faces != nullptr && has_stray_index(*faces))
      refuse(R"(a face of "{}" names a point that it does not have)", contexts_.back().name);
    if (const auto* const other = dynamic_cast<SoVRMLInline*>(&node);
        other != nullptr && other->getChildData() == nullptr && other->getChildren()->getLength() == 0)
      builder_.add_unread(contexts_.back(), "shapes in another file, which cannot be read");
    if (std::string_view(node.getTypeId().getName().getString()) == "UnknownNode")
      builder_.add_unread(contexts_.back(), "a node of an unknown kind");
    return is_a<SoVRMLText>(node) ? SoCallbackAction::PRUNE : SoCallbackAction::CONTINUE;
  }

  void leave() {
    if (!corners_.positions.empty()) {
      Welder welder(corners_.positions.size());
      for (std::size_t i = 0; i < corners_.positions.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
          return welder.corner(corners_.positions[k], corners_.normals[k], corners_.colours[k]);
        };
        welder.mesh.triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
      }
      builder_.add_mesh(contexts_.back().placed_by(placement_), std::move(welder.mesh));
      corners_ = {};
    }
    contexts_.pop_back();
  }

  void add_corner(const SoCallbackAction& state, const SoPrimitiveVertex& vertex) {
    if (corners_.positions.empty()) placement_ = Eigen::Matrix4f(state.getModelMatrix()[0]).cast<double>();
    SbColor unused;
    SbColor diffuse;
    float shininess = 0.0F;
    float transparency = 0.0F;
    state.getMaterial(unused, diffuse, unused, unused, shininess, transparency, vertex.getMaterialIndex());
    corners_.positions.emplace_back(vertex.getPoint().getValue());
    corners_.normals.emplace_back(vertex.getNormal().getValue());
    corners_.colours.push_back({diffuse[0], diffuse[1], diffuse[2], std::max(1 - transparency, 0.05F)});
  }

  ModelBuilder& builder_;
  std::vector<NodeContext> contexts_;
  Mesh corners_;
  Affine placement_ = Affine::Identity();
};

}  // namespace

void read_vrml(const SourceFile& source, ModelBuilder& builder) {
  SoDB::init();
  std::vector<std::string> complaints;
  const auto keep = [](const SoError* error, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(error->getDebugString().getString());
  };
  SoReadError::setHandlerCallback(keep, &complaints);
  SoDebugError::setHandlerCallback([](const SoError* /*error*/, void* /*data*/) {}, nullptr);
  SoInput::addDirectoryFirst(text_of(std::filesystem::absolute(source.path).parent_path()).c_str());
  const std::string text = escaped(trimmed(source.bytes)) + "\n";
  SoInput input;
  input.setBuffer(text.data(), text.size());
  SoSeparator* const scene = SoDB::readAll(&input);
  // Textures are not used, so errors about them are ignored.
  std::erase_if(complaints,
                [](const std::string& one) { return lower_case(one).find("texture") != std::string::npos; });
  if (scene == nullptr || !complaints.empty())
    refuse("cannot be read as VRML; it may be damaged or cut off ({})",
           fmt::join(words(complaints.empty() ? "" : complaints[0]), " "));
  scene->ref();
  auto* const finest = new SoComplexity;
  finest->value = 1.0F;
  scene->insertChild(finest, 0);
  VrmlWalker(builder).walk(*scene);
  // VRML specifies metres and y up, but CAD exporters often keep their own unit, so it is guessed later from the size.
  const bool is_from_ips = text.substr(0, 1000).find("Industrial Path Solutions") != std::string::npos;
  builder.model.up = is_from_ips ? Axis::plus_z : Axis::plus_y;
}

}  // namespace crewfit
