#include "study/compile/compile_layout.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "study/compile/compile_movers.h"
#include "study/compile/part_lookup.h"
#include "study/compile/travel_stops.h"

namespace crewfit {
namespace {

constexpr std::size_t deepest_parent_chain = 256;
/// An object with more triangles than this gets its own collision tree, which edits to other objects do not rebuild.
constexpr std::size_t large_object = 20'000;

constexpr double surface_tolerance = 0.005;

class LayoutCompiler {
 public:
  LayoutCompiler(const Study& study, Assets& assets, Progress* progress)
      : study_(study),
        assets_(assets),
        progress_(progress),
        lookup_(study, layout_.objects, assets.allows_omissions ? &omissions_ : nullptr),
        ancestors_(study.objects.size()),
        movers_(study, layout_, lookup_, ancestors_) {}

  Result<LayoutBuild> compile() {
    layout_.scene.floor = study_.floor;
    layout_.objects.resize(study_.objects.size());
    assets_.preload_models(study_, progress_);
    if (is_cancelled(progress_)) return Error{.what = "cancelled"};
    report(progress_, "Laying out the scene");
    assets_.shapes.keep_only(study_);
    for (const auto step : {&LayoutCompiler::place, &LayoutCompiler::add_shape, &LayoutCompiler::add_seat})
      for (std::size_t i = 0; i < study_.objects.size(); ++i)
        if (const Status done = (this->*step)(i); !done) return done.error();
    for (std::size_t seat = 0; seat < layout_.seats.size(); ++seat)
      if (const Status done = add_adjusters(seat); !done) return done.error();
    if (const Status done = movers_.find(shift_of_part_); !done) return done.error();
    group_assemblies();
    for (std::size_t i = 0; i < study_.objects.size(); ++i)
      for (const SiteSpec& site : study_.objects[i].sites)
        if (const Status done = add_control(i, site); !done) return done.error();
    if (const Status done = movers_.add_things(warnings_); !done) return done.error();
    find_travel_stops(study_, layout_, warnings_);
    return LayoutBuild{std::make_shared<const Layout>(std::move(layout_)), std::move(warnings_), std::move(omissions_)};
  }

 private:
  Status place(std::size_t index) {
    PlacedObject& placed = layout_.objects[index];
    std::vector<std::size_t>& ancestors = ancestors_[index];
    placed.name = study_.objects[index].name;
    for (std::size_t at = index;;) {
      const ObjectSpec& spec = study_.objects[at];
      ancestors.push_back(at);
      placed.world_from_object = spec.parent_from_object() * placed.world_from_object;
      if (!spec.parent) return Done{};
      const Result<std::size_t> parent = lookup_.object_named(spec.parent->text, spec.parent->origin);
      if (!parent) return parent.error();
      at = *parent;
      if (std::ranges::count(ancestors, at) > 0)
        return error_at(study_, spec.parent->origin,
                        fmt::format("\"{}\" is its own ancestor", study_.objects[at].name));
      if (ancestors.size() > deepest_parent_chain)
        return error_at(study_, spec.parent->origin,
                        fmt::format("parents are nested more than {} deep", deepest_parent_chain));
    }
  }

  PartId add_part(std::size_t object, const ShapeCache::Piece& piece, Scene::Part part) {
    const ObjectSpec& spec = study_.objects[object];
    part.object = spec.name;
    part.mesh = piece.mesh;
    part.bounds = piece.bounds;
    part.see_through |= piece.is_glass || spec.see_through;
    part.invisible |= spec.invisible;
    layout_.scene.parts.push_back(std::move(part));
    seats_of_part_.emplace_back();
    return layout_.objects[object].parts.emplace_back(static_cast<PartId>(layout_.scene.parts.size() - 1));
  }

  void shift_last_part(const Vec3& by) {
    Scene::Part& part = layout_.scene.parts.back();
    part.mesh = std::make_shared<const Mesh>(transformed(*part.mesh, translation(by)));
    part.bounds.translate(by);
    shift_of_part_[static_cast<PartId>(layout_.scene.parts.size() - 1)] = by;
  }

  /// A pattern that matches nothing is only a warning, so that one list can serve several files.
  std::set<std::size_t> nodes_matching(const Model& model, const std::vector<Reference>& patterns) {
    std::set<std::size_t> nodes;
    for (const Reference& pattern : patterns) {
      const std::vector<std::size_t> found = model.nodes_matching(pattern.text);
      nodes.insert(found.begin(), found.end());
      if (found.empty())
        warnings_.push_back(error_at(
            study_, pattern.origin,
            fmt::format("no part matches \"{}\"{}", pattern.text, suggestion(pattern.text, model.part_names()))));
    }
    return nodes;
  }

  /// Records missing geometry if omissions are allowed, and otherwise returns it as an error.
  Status note_omission(const Error& omission) {
    if (!assets_.allows_omissions) return omission;
    omissions_.push_back(omission);
    return Done{};
  }

  Status load_model(const MeshSpec& mesh, PlacedObject& placed) {
    const Result<Path> file = assets_.find(study_, mesh.file);
    if (!file) return file.error();
    placed.file = *file;
    const Result<std::shared_ptr<const Model>> read = assets_.model(*file, mesh.encoding);
    if (!read) return error_at(study_, mesh.file.origin, read.error().message());
    placed.model = placed.model_in_file = *read;
    return Done{};
  }

  Status add_shape(std::size_t index) {
    const ObjectSpec& spec = study_.objects[index];
    PlacedObject& placed = layout_.objects[index];
    if (spec.has_plain_shape() && !spec.hide)
      add_part(index, assets_.shapes.pieces_of(spec, nullptr, placed.world_from_object).front(), {});
    if (!spec.mesh) return Done{};
    const Status loaded = load_model(*spec.mesh, placed);
    placed.is_missing = !loaded;
    if (!loaded) return note_omission(loaded.error());
    if (const Result<std::shared_ptr<const Model>> split = assets_.shapes.split_model(spec, placed.model))
      placed.model = *split;
    else if (Status noted = note_omission(error_at(study_, {split.error().where}, split.error().what)); !noted)
      return noted;
    return add_mesh_parts(index);
  }

  Status add_mesh_parts(std::size_t index) {
    const ObjectSpec& spec = study_.objects[index];
    PlacedObject& placed = layout_.objects[index];
    const Model& model = *placed.model;
    const std::vector<ShapeCache::Piece>& pieces =
        assets_.shapes.pieces_of(spec, placed.model, placed.world_from_object);
    const std::set<std::size_t> hidden = nodes_matching(model, spec.mesh->hide);
    const std::set<std::size_t> see_through = nodes_matching(model, spec.mesh->see_through);
    const std::set<std::size_t> invisible = nodes_matching(model, spec.mesh->invisible);
    std::vector<std::size_t> shown;
    std::map<std::size_t, Vec3> shifts;
    for (const PartShift& shift : spec.mesh->moved)
      for (const std::size_t node : nodes_matching(model, shift.parts))
        shifts.try_emplace(node, Vec3::Zero()).first->second += placed.world_from_object.rotation * shift.by;
    placed.part_of_node.assign(model.nodes.size(), no_part);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      if (!model.nodes[i].is_part() || hidden.contains(i) || spec.hide) continue;
      shown.push_back(i);
      placed.part_of_node[i] = add_part(
          index, pieces[i],
          {.name = model.nodes[i].name, .see_through = see_through.contains(i), .invisible = invisible.contains(i)});
      if (shifts.contains(i)) shift_last_part(shifts[i]);
    }
    const auto about_the_file = [&](std::string_view what) {
      return error_at(study_, spec.mesh->file.origin, fmt::format("{}: {}", spec.mesh->file.text, what));
    };
    if (model.has_guessed_names) warnings_.push_back(about_the_file(guessed_names_advice));
    if (const auto warning = mesh_size_warning(*spec.mesh, model, shown)) warnings_.push_back(about_the_file(*warning));
    const std::string unread = spec.hide ? "" : describe_unread(model, hidden);
    return unread.empty() ? Done{} : note_omission(about_the_file(unread));
  }

  Status add_seat(std::size_t index) {
    const ObjectSpec& spec = study_.objects[index];
    if (!spec.seat) return Done{};
    const std::size_t seat = layout_.seats.size();
    layout_.seats.push_back({spec.name, layout_.objects[index].world_from_object, spec.seat->seat});
    Box claimed;
    const auto claim = [&](const std::vector<PartId>& parts) {
      for (const PartId part : parts) {
        seats_of_part_[static_cast<std::size_t>(part)].insert(seat);
        claimed.extend(layout_.scene.part(part).bounds);
      }
    };
    for (const Reference& reference : spec.seat->parts) {
      const Result<std::vector<PartId>> parts = lookup_.anywhere(reference, index);
      if (!parts) return parts.error();
      claim(*parts);
    }
    if (!claimed.isEmpty() &&
        claimed.exteriorDistance(layout_.seats.back().world_from_seat * spec.seat->seat.sit_point) > 0.1)
      warnings_.push_back(
          error_at(study_, spec.seat->parts[0].origin,
                   fmt::format(R"(the sit point of "{}" is not on its parts; have they moved?)", spec.name)));
    // A mesh, such as a cabin, may name a few parts as its seat. Otherwise the object and its descendants are the seat.
    if (spec.mesh && !spec.seat->parts.empty()) return Done{};
    for (std::size_t other = 0; other < ancestors_.size(); ++other) {
      if (std::ranges::count(ancestors_[other], index) == 0) continue;
      claim(layout_.objects[other].parts);
      layout_.objects[other].moves_with_seat = seat;
    }
    return Done{};
  }

  Status add_adjusters(std::size_t seat) {
    const PlacedSeat& placed = layout_.seats[seat];
    const std::size_t home = *lookup_.object_named(placed.name, {});
    Eigen::Index slot = 0;
    for (const AdjusterSpec& spec : study_.objects[home].seat->adjusters) {
      for (const Reference& reference : spec.parts) {
        const Result<std::vector<PartId>> parts = lookup_.anywhere(reference, home);
        if (!parts) return parts.error();
        for (const PartId part : *parts)
          if (!seats_of_part_[static_cast<std::size_t>(part)].empty() ||
              adjuster_of_part_.emplace(part, layout_.adjusters.size()).first->second != layout_.adjusters.size())
            return error_at(study_, reference.origin, "this moves with a seat or another adjuster already");
        if (const Result<std::size_t> whole = lookup_.object_named(reference.text, {}))
          adjuster_of_object_[*whole] = layout_.adjusters.size();
      }
      layout_.adjusters.push_back({spec.name, seat, slot++, placed.world_from_seat.rotation * spec.axis, spec.range});
    }
    return Done{};
  }

  std::optional<std::size_t> adjuster_of(PartId part) const {
    return adjuster_of_part_.contains(part) ? std::optional(adjuster_of_part_.at(part)) : std::nullopt;
  }

  /// Groups the parts that move together (same seats, mover and adjuster), and builds a collision tree for each group.
  void group_assemblies() {
    using Carrier = std::optional<std::size_t>;
    std::map<std::tuple<std::set<std::size_t>, const PlacedObject*, Carrier, Carrier>, std::size_t> assemblies{{{}, 0}};
    layout_.adjuster_of_assembly = {std::nullopt};
    layout_.mover_of_assembly = {std::nullopt};
    layout_.seats_of_assembly = {{}};
    for (const PlacedObject& object : layout_.objects) {
      const bool is_large = object.model && object.model->triangle_count() > large_object;
      for (const PartId part : object.parts) {
        const std::set<std::size_t>& seats = seats_of_part_[static_cast<std::size_t>(part)];
        const std::optional<std::size_t> mover = movers_.mover_of(part);
        const auto [entry, is_new] =
            assemblies.try_emplace({seats, is_large ? &object : nullptr, mover, adjuster_of(part)}, assemblies.size());
        if (is_new) layout_.adjuster_of_assembly.push_back(adjuster_of(part));
        if (is_new) layout_.mover_of_assembly.push_back(mover);
        if (is_new && mover) layout_.movers[*mover].assemblies.push_back(entry->second);
        if (is_new) layout_.seats_of_assembly.emplace_back(seats.begin(), seats.end());
        layout_.scene.parts[static_cast<std::size_t>(part)].assembly = entry->second;
      }
    }
    layout_.scene.build_trees(assemblies.size(), assets_.last_scene());
  }

  Status add_control(std::size_t object, const SiteSpec& site) {
    const PlacedObject& placed = layout_.objects[object];
    Control control{
        .name = placed.name + "." + site.name, .grip = site.grip, .moves_with_seat = placed.moves_with_seat};
    if (site.part) {
      Result<std::vector<PartId>> parts = lookup_.in_object(object, *site.part, true);
      if (!parts) return parts.error();
      control.parts = std::move(*parts);
    }
    if (site.position || control.parts.empty())
      control.position = placed.world_from_object * site.position.value_or(Vec3::Zero());
    const Result<std::vector<PartId>> under = site.on ? lookup_.in_object(object, *site.on, true) : control.parts;
    if (!under) return under.error();
    if (adjuster_of_object_.contains(object)) control.adjuster = adjuster_of_object_.at(object);
    if (!under->empty()) follow_part(under->front(), control);
    movers_.attach(object, site, *under, control);
    if (!control.parts.empty()) attach_to_parts(site, control);
    if (site.on)
      if (Status lies = check_site_on_part(object, *site.on, control); !lies) return lies;
    movers_.add_handle(object, control);
    layout_.objects[object].controls.push_back(layout_.controls.size());
    layout_.controls.push_back(std::move(control));
    return Done{};
  }

  void follow_part(PartId part, Control& control) const {
    control.adjuster = adjuster_of(part);
    if (control.position && shift_of_part_.contains(part)) *control.position += shift_of_part_.at(part);
  }

  std::optional<std::size_t> seat_that_moves(PartId part) const {
    const std::set<std::size_t>& seats = seats_of_part_[static_cast<std::size_t>(part)];
    return seats.size() == 1 ? std::optional(*seats.begin()) : std::nullopt;
  }

  /// Checks that a site is still on its part. A site left in mid-air would be easy to reach, and give a false pass.
  Status check_site_on_part(std::size_t object, const Reference& name, Control& control) {
    const Result<std::vector<PartId>> parts = lookup_.in_object(object, name, true);
    if (!parts) return parts.error();
    if (parts->empty()) return Done{};
    control.moves_with_seat = seat_that_moves(parts->front());
    const Vec3& point = *control.position;
    bool is_on = false;
    for (const std::shared_ptr<const TriangleTree>& tree : layout_.scene.assemblies)
      tree->visit_near({point, point}, surface_tolerance, [&](PartId part, const Triangle& triangle) {
        is_on |= std::ranges::count(*parts, part) > 0 &&
                 (nearest_point(triangle, point) - point).norm() <= surface_tolerance;
      });
    if (is_on) return Done{};
    return note_omission(
        error_at(study_, name.origin,
                 fmt::format(R"(the site "{}" is no longer on the part "{}"; move it, or make it again)", control.name,
                             name.text)));
  }

  void attach_to_parts(const SiteSpec& site, Control& control) {
    control.moves_with_seat = seat_that_moves(control.parts[0]);
    std::vector<PartMesh> meshes;
    Box bounds;
    for (const PartId part : control.parts) {
      meshes.push_back({part, layout_.scene.part(part).mesh.get()});
      bounds.extend(layout_.scene.part(part).bounds);
    }
    if (!control.position)
      control.surface = std::make_shared<const TriangleTree>(meshes);
    else if (const double apart = bounds.exteriorDistance(*control.position); apart > 0.03)
      warnings_.push_back(
          error_at(study_, site.part->origin,
                   fmt::format(R"(the site "{}" is {} from its part "{}"; has the part moved?)", control.name,
                               format_length(apart, study_.report_units), site.part->text)));
  }

  const Study& study_;
  Assets& assets_;
  Progress* progress_;
  Layout layout_;
  std::vector<Error> warnings_;
  std::vector<Error> omissions_;
  PartLookup lookup_;
  std::vector<std::vector<std::size_t>> ancestors_;  ///< For each object: itself, its parent, and so on to the root.
  std::vector<std::set<std::size_t>> seats_of_part_;
  std::map<PartId, Vec3> shift_of_part_;
  std::map<PartId, std::size_t> adjuster_of_part_;
  std::map<std::size_t, std::size_t> adjuster_of_object_;
  MoverCompiler movers_;
};

}  // namespace

Result<LayoutBuild> compile_layout(const Study& study, Assets& assets, Progress* progress) {
  if (const LayoutBuild* const kept = assets.layout_for(study)) return *kept;
  Result<LayoutBuild> build = LayoutCompiler(study, assets, progress).compile();
  if (build) assets.keep_layout(study, *build);
  return build;
}

}  // namespace crewfit
