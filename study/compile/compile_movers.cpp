#include "study/compile/compile_movers.h"

#include <fmt/format.h>

#include "smartobjects/bounding_capsules.h"
#include "study/document/find_file.h"
#include "world/scene_state.h"

namespace crewfit {

namespace {

template <typename Visitor>
void for_each_triangle(const Mesh& mesh, const Visitor& visit) {
  for (const TriangleIndices& corners : mesh.triangles) visit(triangle_of(mesh, corners));
}

std::vector<const Mesh*> meshes_of(const Scene& scene, const std::vector<PartId>& parts) {
  std::vector<const Mesh*> meshes(parts.size());
  std::ranges::transform(parts, meshes.begin(), [&](PartId part) { return scene.part(part).mesh.get(); });
  return meshes;
}

/// Crops a mesh that is much larger than a handle to the triangles with a vertex near `point`.
Mesh cropped_near(const Mesh& mesh, const Vec3& point) {
  constexpr double crop_radius = 0.16;
  if (bounds_of(mesh).sizes().maxCoeff() < 0.45) return mesh;
  Mesh near = mesh;
  std::erase_if(near.triangles, [&](const TriangleIndices& corners) {
    return std::ranges::none_of(
        corners, [&](std::uint32_t i) { return (mesh.positions[i].cast<double>() - point).norm() < crop_radius; });
  });
  return near;
}

std::shared_ptr<const Solid> solid_held(const Control& control, const Scene& scene) {
  Mesh held;
  for (const PartId part :
       control.parts.empty() ? operated_parts(control, *control.position, Grip::hand, scene) : control.parts)
    append(held, control.position ? cropped_near(*scene.part(part).mesh, *control.position) : *scene.part(part).mesh);
  Solid solid = solid_of(std::array<const Mesh*, 1>{&held});
  return solid.points.empty() ? nullptr : std::make_shared<const Solid>(std::move(solid));
}

}  // namespace

void MoverCompiler::add_movers(std::size_t object, bool is_thing) {
  const ObjectSpec& spec = study_.objects[object];
  PlacedObject& placed = layout_.objects[object];
  std::optional<std::size_t> whole =
      ancestors_[object].size() > 1 ? default_movers_[ancestors_[object][1]] : std::nullopt;
  if (is_thing) {
    layout_.movers.push_back({spec.name, object, std::nullopt, whole});
    placed.mover = whole = layout_.movers.size() - 1;
  }
  const std::optional<std::size_t> base = whole;
  const StateMachine& machine = spec.affordances.machine;
  for (const MovingPartSpec& moving : spec.moving_parts) {
    Mover mover{moving.name, object, placed.world_from_object * moving.part, base};
    for (const std::size_t earlier : placed.moving_parts)
      if (layout_.movers[earlier].name == moving.on) mover.carrier = earlier;
    if (!machine.states.empty())
      if (const Values& positions = machine.states[machine.initial_state().state].positions;
          positions.contains(moving.name))
        mover.part->start = positions.at(moving.name);
    if (moving.parts.empty()) whole = layout_.movers.size();
    placed.moving_parts.push_back(layout_.movers.size());
    layout_.movers.push_back(std::move(mover));
  }
  default_movers_[object] = whole;
  for (const PartId part : placed.parts) movers_of_parts_[static_cast<std::size_t>(part)] = whole;
}

void MoverCompiler::carry(std::size_t mover, std::optional<std::size_t> carrier) {
  if (!carrier || !initial_scene_state(layout_).moves_with(*carrier, mover)) layout_.movers[mover].carrier = carrier;
}

Status MoverCompiler::claim_named_parts(std::size_t object) {
  for (std::size_t i = 0; i < study_.objects[object].moving_parts.size(); ++i)
    for (const Reference& reference : study_.objects[object].moving_parts[i].parts) {
      const std::size_t mover = layout_.objects[object].moving_parts[i];
      // The object's own parts come before other objects of the same name.
      const bool is_own =
          layout_.objects[object].model && !layout_.objects[object].model->parts_matching(reference.text).empty();
      const Result<std::vector<PartId>> parts =
          is_own ? lookup_.in_object(object, reference, false) : lookup_.anywhere(reference, object);
      if (!parts) return parts.error();
      for (const PartId part : *parts) {
        std::optional<std::size_t>& own = movers_of_parts_[static_cast<std::size_t>(part)];
        const bool is_another_thing =
            own && !layout_.movers[*own].part && !initial_scene_state(layout_).moves_with(mover, *own);
        if (is_another_thing)
          carry(*own, mover);
        else
          own = mover;
      }
    }
  return Done{};
}

std::vector<PartId> MoverCompiler::parts_of(std::size_t portable) const {
  std::vector<PartId> parts;
  for (PartId part = 0; part < std::ssize(movers_of_parts_); ++part) {
    std::optional<std::size_t> at = mover_of(part);
    while (at && layout_.movers[*at].part) at = layout_.movers[*at].carrier;
    if (at == portable) parts.push_back(part);
  }
  return parts;
}

/// Parents a portable object to the mover that it rests on, so that a tool in a drawer moves with the drawer.
void MoverCompiler::attach_to_support(std::size_t portable) {
  const Scene& scene = layout_.scene;
  const std::vector<PartId> own = parts_of(portable);
  Box bounds;
  for (const PartId part : own) bounds.extend(scene.part(part).bounds);
  if (own.empty()) return;
  const Vec3 foot(bounds.center().x(), bounds.center().y(), bounds.min().z());
  const Segment plumb{foot + Vec3(0, 0, 0.004), foot - Vec3(0, 0, 0.015)};
  double nearest = 1.0;
  std::optional<PartId> below;
  for (PartId part = 0; part < std::ssize(scene.parts); ++part) {
    if (scene.part(part).bounds.exteriorDistance(foot) > 0.015 || std::ranges::count(own, part) > 0) continue;
    for_each_triangle(*scene.part(part).mesh, [&](const Triangle& triangle) {
      const double share = crossing(plumb, triangle).value_or(1.0);
      if (share < nearest) below = part;
      nearest = std::min(nearest, share);
    });
  }
  if (below && mover_of(*below)) carry(portable, mover_of(*below));
}

void MoverCompiler::move_to_starts() {
  SceneState modelled = initial_scene_state(layout_);
  // `places` is relative to the start, so evaluating it at twice the start gives the displacement from zero to start.
  for (ObjectState& mover : modelled.movers) mover.position *= 2;
  starts_ = modelled.places(layout_);
  for (std::size_t i = 0; i < layout_.movers.size(); ++i)
    if (std::optional<MovingPart>& part = layout_.movers[i].part) part = starts_[i] * *part;
  for (PartId id = 0; id < std::ssize(movers_of_parts_); ++id) {
    const Transform start = mover_of(id) ? starts_[*mover_of(id)] : Transform{};
    if (start.translation.isZero(0.0) && start.rotation.vec().isZero(0.0)) continue;
    Scene::Part& part = layout_.scene.parts[static_cast<std::size_t>(id)];
    part.mesh = std::make_shared<const Mesh>(transformed(*part.mesh, start));
    part.bounds = bounds_of(*part.mesh);
  }
}

/// A hinge goes with its parts, if all of them were moved alike.
void MoverCompiler::shift_hinges(const std::map<PartId, Vec3>& shifts) {
  for (std::size_t mover = 0; mover < layout_.movers.size() && !shifts.empty(); ++mover) {
    std::vector<Vec3> own;
    for (PartId part = 0; part < std::ssize(movers_of_parts_); ++part)
      if (mover_of(part) == mover) own.push_back(shifts.contains(part) ? shifts.at(part) : Vec3::Zero());
    std::optional<MovingPart>& moving = layout_.movers[mover].part;
    if (moving && !own.empty() && std::ranges::count(own, own[0]) == std::ssize(own)) moving->point += own[0];
  }
}

Status MoverCompiler::find(const std::map<PartId, Vec3>& shifts) {
  const std::set<std::string> things = portable_object_names(study_);
  default_movers_.resize(study_.objects.size());
  movers_of_parts_.resize(layout_.scene.parts.size());
  std::vector<std::size_t> parents_first(study_.objects.size());
  for (std::size_t i = 0; i < parents_first.size(); ++i) parents_first[i] = i;
  std::ranges::stable_sort(parents_first, {}, [&](std::size_t i) { return ancestors_[i].size(); });
  for (const std::size_t object : parents_first) {
    layout_.objects[object].affordances = study_.objects[object].affordances;
    add_movers(object, things.contains(study_.objects[object].name) && !layout_.objects[object].moves_with_seat);
  }
  for (const std::size_t object : parents_first)
    if (Status claimed = claim_named_parts(object); !claimed) return claimed;
  for (const PlacedObject& object : layout_.objects)
    if (object.mover) attach_to_support(*object.mover);
  shift_hinges(shifts);
  move_to_starts();
  return Done{};
}

void MoverCompiler::attach(std::size_t object, const SiteSpec& site, const std::vector<PartId>& under,
                           Control& control) const {
  const PlacedObject& placed = layout_.objects[object];
  const auto start_of = [&](std::optional<std::size_t> mover) { return mover ? starts_[*mover] : Transform{}; };
  control.mover = under.empty() ? default_movers_[object] : mover_of(under.front());
  double nearest = 0.04;
  for (PartId part = 0; under.empty() && !layout_.movers.empty() && part < std::ssize(movers_of_parts_); ++part) {
    const std::optional<std::size_t> mover = mover_of(part);
    const Scene::Part& candidate = layout_.scene.part(part);
    const Vec3 point = start_of(mover) * *control.position;
    const bool is_its = candidate.object == placed.name || (mover && layout_.movers[*mover].object == object);
    if (!is_its || candidate.bounds.exteriorDistance(point) > nearest) continue;
    for_each_triangle(*candidate.mesh, [&](const Triangle& triangle) {
      const double distance = (nearest_point(triangle, point) - point).norm();
      if (distance < nearest) control.mover = mover;
      nearest = std::min(nearest, distance);
    });
  }
  const Transform start = start_of(control.mover);
  if (control.position) control.position = start * *control.position;
  const Quat turn = start.rotation * placed.world_from_object.rotation;
  if (site.axis) control.axis = turn * *site.axis;
  if (site.front) control.front = turn * *site.front;
  control.is_handle = site.is_handle;
  control.force = site.force;
  control.zone = site.zone;
  if (site.push) control.push = turn * *site.push;
}

void MoverCompiler::add_handle(std::size_t object, Control& control) const {
  if (control.grip == Grip::hand) control.solid = solid_held(control, layout_.scene);
  const bool is_worked = (control.mover && layout_.movers[*control.mover].part) ||
                         !layout_.objects[object].affordances.machine.states.empty();
  if (!is_worked || (control.grip != Grip::hand && control.grip != Grip::pinch)) return;
  const Scene& scene = layout_.scene;
  Box bounds;
  for (const PartId part : control.parts) bounds.extend(scene.part(part).bounds);
  // A large part with no site position gives no point to grasp.
  if (!control.position && bounds.sizes().maxCoeff() > 0.35) return;
  const Vec3 point = control.position ? *control.position : Vec3(bounds.center());
  std::vector<PartId> parts =
      control.parts.empty() ? operated_parts(control, point, *control.grip, scene) : control.parts;
  std::erase_if(parts, [&](PartId part) { return mover_of(part) != control.mover; });
  for (PartId part = 0; parts.empty() && part < std::ssize(scene.parts); ++part)
    if (control.mover && mover_of(part) == control.mover && scene.part(part).bounds.exteriorDistance(point) < 0.003)
      parts.push_back(part);
  Mesh near;
  std::vector<PartMesh> meshes;
  for (const PartId part : parts) {
    append(near, cropped_near(*scene.part(part).mesh, point));
    meshes.push_back({part, scene.part(part).mesh.get()});
  }
  const Solid solid = solid_of(std::array<const Mesh*, 1>{&near});
  if (solid.points.empty()) return;
  control.handle = std::make_shared<const Control::Handle>(
      Control::Handle{parts, TriangleTree(meshes), solid, site_near(solid, point, control.axis, point)});
}

void MoverCompiler::add_sites(std::size_t object, PortableObject& portable) const {
  const PlacedObject& placed = layout_.objects[object];
  std::optional<std::size_t> likely_handle;
  const auto lever_of = [&](std::size_t i) { return (portable.sites[i].centre - portable.centre_of_mass).norm(); };
  for (const std::size_t index : placed.controls) {
    const Control& control = layout_.controls[index];
    // A tool's tip has an axis and no grip.
    const bool is_held =
        control.grip ? control.grip == Grip::hand || control.grip == Grip::pinch : !control.axis || control.is_handle;
    if (!is_held || control.mover != placed.mover) continue;

    Vec3 point = control.position.value_or(Vec3::Zero());
    if (!control.position) point = solid_of(meshes_of(layout_.scene, control.parts)).middle;
    GraspSite& site = portable.sites.emplace_back(
        site_near(portable.solid, point, control.axis,
                  portable.solid.middle + (portable.centre_of_mass - portable.solid.middle) * 0.2));
    site.name = control.name.substr(placed.name.size() + 1);
    site.front = control.front;
    site.is_handle = control.is_handle;
    if (control.grip == Grip::hand &&
        (!likely_handle || lever_of(portable.sites.size() - 1) > lever_of(*likely_handle) + 0.005))
      likely_handle = portable.sites.size() - 1;
  }
  if (likely_handle && std::ranges::none_of(portable.sites, &GraspSite::is_handle))
    portable.sites[*likely_handle].is_handle = true;
  const bool has_handle = std::ranges::any_of(portable.sites, &GraspSite::is_handle);
  for (GraspSite site : proposed_sites(portable.solid, portable.centre_of_mass)) {
    site.is_handle &= !has_handle;
    if (find_named(portable.sites, site.name) == nullptr) portable.sites.push_back(std::move(site));
  }
}

Status MoverCompiler::add_things(std::vector<Error>& warnings) {
  for (std::size_t i = 0; i < layout_.objects.size(); ++i) {
    PlacedObject& placed = layout_.objects[i];
    const std::vector<PartId> parts = placed.mover ? parts_of(*placed.mover) : std::vector<PartId>{};
    const std::vector<const Mesh*> meshes = meshes_of(layout_.scene, parts);
    PortableObject portable{parts, solid_of(meshes, placed.world_from_object.rotation)};
    if (portable.solid.points.empty()) continue;
    const ObjectSpec& spec = study_.objects[i];
    portable.bounding_capsules = bounding_capsules_of(meshes, portable.solid);
    portable.mass = spec.affordances.mass.value_or(assumed_density * portable.solid.volume);
    portable.is_mass_assumed = !spec.affordances.mass;
    portable.centre_of_mass = spec.affordances.centre_of_mass
                                  ? starts_[*placed.mover] * placed.world_from_object * *spec.affordances.centre_of_mass
                                  : portable.solid.centre;
    if (portable.solid.bounds.exteriorDistance(portable.centre_of_mass) > 0.01)
      return error_at(study_, spec.origin, fmt::format(R"(the "centre_of_mass" of "{}" is outside it)", spec.name));
    if (!spec.affordances.mass)
      warnings.push_back(error_at(
          study_, spec.origin,
          fmt::format(R"("{}" has no "mass"; {:.2g} kg is assumed from its volume)", spec.name, portable.mass)));
    add_sites(i, portable);
    placed.portable = std::make_shared<const PortableObject>(std::move(portable));
  }
  return Done{};
}

}  // namespace crewfit
