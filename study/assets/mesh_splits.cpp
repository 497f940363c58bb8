#include "study/assets/mesh_splits.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/scene/splitting.h"
#include "study/assets/mesh_units.h"

namespace crewfit {
namespace {

/// In metres. A split point further than this from its part is stale: the mesh file has changed.
constexpr double split_point_tolerance = 0.02;
constexpr std::size_t piece_limit = 20'000;

Result<std::vector<NamedPiece>> pieces_asked_for(const PartSplit& split, const Mesh& mesh,
                                                 const MeshConversion& conversion) {
  std::vector<NamedPiece> pieces;
  if (!split.at) {
    for (TriangleSet& piece : connected_pieces(mesh))
      pieces.push_back({fmt::format("{} {}", split.name.empty() ? split.part.text : split.name, pieces.size() + 1),
                        std::move(piece)});
    if (pieces.size() <= piece_limit) return pieces;
    return Error{.what =
                     fmt::format(R"("{}" has {} pieces, which is over the limit of {}; split off those that you need)",
                                 split.part.text, pieces.size(), piece_limit)};
  }
  const Vec3 point = conversion.rotation.conjugate() * *split.at / conversion.scale;
  pieces.push_back({split.name, split.radius ? triangles_within(mesh, point, *split.radius / conversion.scale)
                                             : piece_nearest(mesh, point, split_point_tolerance / conversion.scale)});
  if (!pieces[0].triangles.empty()) return pieces;
  return Error{.what = fmt::format(R"(no triangle of "{}" is {} of "{}")", split.part.text,
                                   split.radius ? "wholly within the radius" : "at the point", split.name)};
}

}  // namespace

Result<Model> with_splits(Model model, const MeshSpec& spec, const std::vector<PartSplit>& splits) {
  for (const PartSplit& split : splits) {
    const auto failure = [&](const std::string& what) { return Error{"", split.part.origin.place, what}; };
    const auto part = std::ranges::find_if(
        model.nodes, [&](const Model::Node& node) { return node.is_part() && node.name == split.part.text; });
    if (part == model.nodes.end())
      return failure(fmt::format(R"(there is no part "{}" to split{})", split.part.text,
                                 suggestion(split.part.text, model.part_names())));
    const Result<std::vector<NamedPiece>> pieces = pieces_asked_for(split, part->mesh, conversion_for(spec, model));
    if (!pieces) return failure(pieces.error().what);
    std::set<std::string_view> taken;
    for (const Model::Node& node : model.nodes) taken.insert(node.name);
    for (const NamedPiece& piece : *pieces)
      if (taken.contains(piece.name))
        return failure(fmt::format(R"(the mesh has a part "{}" already; give the split another "name")", piece.name));
    split_off(model, static_cast<std::size_t>(part - model.nodes.begin()), *pieces);
  }
  return model;
}

}  // namespace crewfit
