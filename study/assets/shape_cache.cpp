#include "study/assets/shape_cache.h"

#include "core/base/parallel.h"
#include "study/assets/mesh_splits.h"

namespace crewfit {
namespace {

ShapeCache::Piece piece_of(Mesh mesh, const std::optional<Colour>& colour) {
  const bool is_glass =
      std::ranges::all_of(mesh.colours, [](const Colour& c) { return c.alpha > 0 && c.alpha < 0.9F; });
  if (colour) std::ranges::fill(mesh.colours, *colour);
  const Box bounds = bounds_of(mesh);
  return {std::make_shared<const Mesh>(std::move(mesh)), bounds, is_glass};
}

Mesh cushions_of(const Seat& seat) {
  constexpr double thickness = 0.05;
  constexpr double back_length = 0.54;
  constexpr Colour cloth{0.25F, 0.28F, 0.33F};
  const double depth = (seat.knee_point - seat.sit_point).norm();
  const Transform on_pan{frame_with_axes(seat.pan_direction(), seat.pan_normal()), seat.sit_point};
  const Transform on_back{about_y(-seat.back_angle), seat.sit_point};
  Mesh mesh = transformed(box_mesh({depth + thickness, 0.46, thickness}, cloth),
                          on_pan * translation({(depth - thickness) / 2, 0, -thickness / 2}));
  append(mesh, transformed(box_mesh({thickness, 0.44, back_length}, cloth),
                           on_back * translation({-thickness / 2, 0, back_length / 2})));
  return mesh;
}

Mesh plain_mesh(const ObjectSpec& object) {
  if (object.seat && object.seat->cushions) return cushions_of(object.seat->seat);
  if (object.box) return box_mesh(*object.box, plain_colour);
  if (object.cylinder) return cylinder_mesh(object.cylinder->x(), object.cylinder->y(), plain_colour);
  return transformed(sphere_mesh(4, plain_colour), {}, *object.sphere / 2);
}

}  // namespace

const std::vector<ShapeCache::Piece>& ShapeCache::pieces_of(const ObjectSpec& object,
                                                            const std::shared_ptr<const Model>& model,
                                                            const Transform& world_from_object) {
  ObjectSpec shape{.box = object.box, .cylinder = object.cylinder, .sphere = object.sphere, .colour = object.colour};
  if (object.seat && object.seat->cushions) shape.seat = object.seat;
  if (object.mesh) shape.mesh = {{}, object.mesh->metres_per_unit, object.mesh->up, object.mesh->forward};
  Entry& entry = entries_[object.name];
  if (entry.shape == shape && entry.model == model &&
      entry.world_from_object.translation == world_from_object.translation &&
      entry.world_from_object.rotation.coeffs() == world_from_object.rotation.coeffs())
    return entry.pieces;
  entry = {shape, model, world_from_object};
  if (object.has_plain_shape())
    entry.pieces = {piece_of(transformed(plain_mesh(object), world_from_object), object.colour)};
  if (!model) return entry.pieces;
  const MeshConversion conversion = conversion_for(*object.mesh, *model);
  const Transform world_from_file = world_from_object * Transform{conversion.rotation};
  entry.pieces.resize(model->nodes.size());
  parallel_for(model->nodes.size(), [&](std::size_t i) {
    entry.pieces[i] = piece_of(transformed(model->nodes[i].mesh, world_from_file, conversion.scale), object.colour);
  });
  return entry.pieces;
}

Result<std::shared_ptr<const Model>> ShapeCache::split_model(const ObjectSpec& object,
                                                             const std::shared_ptr<const Model>& model) {
  const MeshSpec& mesh = *object.mesh;
  if (mesh.split.empty()) return model;
  const MeshSpec terms{
      .metres_per_unit = mesh.metres_per_unit, .up = mesh.up, .forward = mesh.forward, .split = mesh.split};
  SplitEntry& entry = splits_[object.name];
  if (entry.terms == terms && entry.whole == model) return entry.split;
  Result<Model> split = with_splits(*model, mesh, mesh.split);
  if (!split) return split.error();
  entry = {terms, model, std::make_shared<const Model>(std::move(*split))};
  return entry.split;
}

void ShapeCache::keep_only(const Study& study) {
  const auto is_gone = [&](const auto& entry) { return find_named(study.objects, entry.first) == nullptr; };
  std::erase_if(entries_, is_gone);
  std::erase_if(splits_, is_gone);
}

}  // namespace crewfit
