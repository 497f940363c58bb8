#include "study/compile/compile_layout.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "study/compile/mesh_units.h"

namespace crewfit {
namespace {

constexpr std::size_t deepest_parent_chain = 256;

class LayoutCompiler {
 public:
  LayoutCompiler(const Study& study, Assets& assets) : study_(study), assets_(assets), objects_(study.objects.size()) {}

  Result<LayoutBuild> compile() {
    layout_.scene.floor = study_.floor;
    for (std::size_t i = 0; i < objects_.size(); ++i) indices_[study_.objects[i].name] = i;
    assets_.preload_models(study_);
    for (const auto step : {&LayoutCompiler::place, &LayoutCompiler::add_shape, &LayoutCompiler::add_seat})
      for (std::size_t i = 0; i < objects_.size(); ++i)
        if (const Status done = (this->*step)(i); !done) return done.error();
    group_assemblies();
    for (std::size_t i = 0; i < objects_.size(); ++i)
      for (const SiteSpec& site : study_.objects[i].sites)
        if (const Status done = add_control(i, site); !done) return done.error();
    return LayoutBuild{std::make_shared<const Layout>(std::move(layout_)), std::move(warnings_)};
  }

 private:
  struct Placed {
    Transform world_from_object;
    std::vector<std::size_t> lineage;  ///< Itself, then its parent, and so on up.
    std::shared_ptr<const Model> model;
    std::vector<PartId> part_of_node;  ///< No part for a group or a hidden one.
    std::vector<PartId> parts;
    std::optional<std::size_t> moves_with_seat;
  };

  Status place(std::size_t index) {
    Placed& placed = objects_[index];
    for (std::size_t at = index;;) {
      const ObjectSpec& spec = study_.objects[at];
      placed.lineage.push_back(at);
      placed.world_from_object = Transform{from_fixed_angles(spec.rotation), spec.position} * placed.world_from_object;
      if (!spec.parent) return Done{};
      const auto parent = indices_.find(spec.parent->text);
      if (parent == indices_.end()) return no_such_object(*spec.parent, spec.parent->text);
      at = parent->second;
      if (std::ranges::count(placed.lineage, at) > 0)
        return error_at(study_, spec.parent->origin,
                        fmt::format("\"{}\" is its own ancestor", study_.objects[at].name));
      if (placed.lineage.size() > deepest_parent_chain)
        return error_at(study_, spec.parent->origin,
                        fmt::format("parents are nested more than {} deep", deepest_parent_chain));
    }
  }

  Error no_such_object(const Reference& reference, const std::string& name) const {
    std::vector<std::string> names;
    names.reserve(study_.objects.size());
    for (const ObjectSpec& object : study_.objects) names.push_back(object.name);
    return error_at(study_, reference.origin,
                    fmt::format("there is no object \"{}\"{}", name, suggestion(name, names)));
  }

  PartId add_part(std::size_t object, Scene::Part part, Mesh mesh) {
    part.object = study_.objects[object].name;
    part.bounds = bounds_of(mesh);
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
    layout_.scene.parts.push_back(std::move(part));
    seats_of_part_.emplace_back();
    return objects_[object].parts.emplace_back(static_cast<PartId>(layout_.scene.parts.size() - 1));
  }

  /// A pattern that matches nothing is only warned of, so that one list can serve several files.
  std::set<std::size_t> nodes_matching(const Model& model, const std::vector<Reference>& patterns) {
    std::set<std::size_t> nodes;
    for (const Reference& pattern : patterns) {
      const std::vector<std::size_t> found = model.parts_matching(pattern.text);
      nodes.insert(found.begin(), found.end());
      if (found.empty())
        warnings_.push_back(error_at(
            study_, pattern.origin,
            fmt::format("no part matches \"{}\"{}", pattern.text, suggestion(pattern.text, model.part_names()))));
    }
    return nodes;
  }

  Status add_shape(std::size_t index) {
    const ObjectSpec& spec = study_.objects[index];
    Placed& placed = objects_[index];
    if (spec.box)
      add_part(index, {}, transformed(box_mesh(*spec.box, {0.66F, 0.68F, 0.71F}), placed.world_from_object));
    if (!spec.mesh) return Done{};
    const Result<Path> file = assets_.find(study_, spec.mesh->file);
    if (!file) return file.error();
    const Result<std::shared_ptr<const Model>> read = assets_.model(*file);
    if (!read) return error_at(study_, spec.mesh->file.origin, read.error().message());
    placed.model = *read;

    const Model& model = *placed.model;
    const MeshConversion conversion = conversion_for(*spec.mesh, model);
    const Transform world_from_file = placed.world_from_object * Transform{conversion.rotation};
    const std::set<std::size_t> hidden = nodes_matching(model, spec.mesh->hide);
    const std::set<std::size_t> see_through = nodes_matching(model, spec.mesh->see_through);
    std::vector<std::size_t> shown;
    placed.part_of_node.assign(model.nodes.size(), no_part);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
      const Model::Node& node = model.nodes[i];
      if (!node.is_part() || hidden.contains(i)) continue;
      shown.push_back(i);
      const bool is_glass =
          std::ranges::all_of(node.mesh.colours, [](const Colour& c) { return c.alpha > 0 && c.alpha < 0.9F; });
      placed.part_of_node[i] = add_part(
          index,
          {.name = node.name, .groups = groups_above(model, node), .see_through = is_glass || see_through.contains(i)},
          transformed(node.mesh, world_from_file, conversion.scale));
    }
    if (const auto doubt = doubt_about_size(*spec.mesh, model, shown))
      warnings_.push_back(error_at(study_, spec.mesh->file.origin, spec.mesh->file.text + ": " + *doubt));
    return Done{};
  }

  static std::vector<std::string> groups_above(const Model& model, const Model::Node& node) {
    std::vector<std::string> groups;
    for (std::int32_t at = node.parent; at >= 0 && groups.size() < deepest_parent_chain;
         at = model.nodes[static_cast<std::size_t>(at)].parent)
      groups.insert(groups.begin(), model.nodes[static_cast<std::size_t>(at)].name);
    return groups;
  }

  /// With `exact`, a part of that very name is meant alone, and not its repeats or what hangs from it.
  Result<std::vector<PartId>> parts_named(std::size_t object, const std::string& pattern, const Reference& reference,
                                          bool exact) const {
    const Placed& placed = objects_[object];
    const std::string& owner = study_.objects[object].name;
    if (!placed.model)
      return error_at(study_, reference.origin,
                      fmt::format(R"("{}" has no mesh, and so no part "{}")", owner, pattern));
    std::vector<std::size_t> nodes = placed.model->parts_matching(pattern);
    const auto same =
        std::ranges::find_if(nodes, [&](std::size_t node) { return placed.model->nodes[node].name == pattern; });
    if (exact && same != nodes.end()) nodes = {*same};
    std::vector<PartId> parts;
    for (const std::size_t node : nodes)
      if (placed.part_of_node[node] != no_part) parts.push_back(placed.part_of_node[node]);
    if (!parts.empty()) return parts;
    return error_at(study_, reference.origin,
                    nodes.empty() ? fmt::format(R"("{}" has no part "{}"{})", owner, pattern,
                                                suggestion(pattern, placed.model->part_names()))
                                  : fmt::format(R"(the part "{}" of "{}" is hidden)", pattern, owner));
  }

  /// "object/pattern", the name of a whole object, or a pattern within the seat's own object.
  Result<std::vector<PartId>> seat_parts(std::size_t seat, const Reference& reference) const {
    if (const auto whole = indices_.find(reference.text); whole != indices_.end()) return objects_[whole->second].parts;
    const std::size_t slash = reference.text.find('/');
    const std::string owner = reference.text.substr(0, slash);
    if (const auto found = indices_.find(owner); found != indices_.end()) {
      const std::string pattern = reference.text.substr(slash + 1);
      return pattern == "*" ? objects_[found->second].parts : parts_named(found->second, pattern, reference, false);
    }
    return objects_[seat].model ? parts_named(seat, reference.text, reference, false)
                                : no_such_object(reference, owner);
  }

  Status add_seat(std::size_t index) {
    const ObjectSpec& spec = study_.objects[index];
    if (!spec.seat) return Done{};
    const std::size_t seat = layout_.seats.size();
    layout_.seats.push_back({spec.name, objects_[index].world_from_object, spec.seat->seat});
    const auto claim = [&](const std::vector<PartId>& parts) {
      for (const PartId part : parts) seats_of_part_[static_cast<std::size_t>(part)].insert(seat);
    };
    for (const Reference& reference : spec.seat->parts) {
      const Result<std::vector<PartId>> parts = seat_parts(index, reference);
      if (!parts) return parts.error();
      claim(*parts);
    }
    // A whole cabin may carry the seat that names a few of its parts. Otherwise the object is the seat, children and
    // all.
    if (spec.mesh && !spec.seat->parts.empty()) return Done{};
    for (Placed& other : objects_) {
      if (std::ranges::count(other.lineage, index) == 0) continue;
      claim(other.parts);
      other.moves_with_seat = seat;
    }
    return Done{};
  }

  void group_assemblies() {
    std::map<std::set<std::size_t>, std::size_t> assemblies{{{}, 0}};
    layout_.seats_of_assembly = {{}};
    for (std::size_t i = 0; i < seats_of_part_.size(); ++i) {
      const auto [entry, is_new] = assemblies.try_emplace(seats_of_part_[i], assemblies.size());
      if (is_new) layout_.seats_of_assembly.emplace_back(seats_of_part_[i].begin(), seats_of_part_[i].end());
      layout_.scene.parts[i].assembly = entry->second;
    }
    layout_.scene.build_trees(assemblies.size());
  }

  Status add_control(std::size_t object, const SiteSpec& site) {
    const Placed& placed = objects_[object];
    Control control{.name = study_.objects[object].name + "." + site.name,
                    .grip = site.grip,
                    .moves_with_seat = placed.moves_with_seat};
    if (site.position) control.position = placed.world_from_object * *site.position;
    if (site.part) {
      Result<std::vector<PartId>> parts = parts_named(object, site.part->text, *site.part, true);
      if (!parts) return parts.error();
      control.parts = std::move(*parts);
      const std::set<std::size_t>& seats = seats_of_part_[static_cast<std::size_t>(control.parts[0])];
      control.moves_with_seat = seats.size() == 1 ? std::optional(*seats.begin()) : std::nullopt;
    }
    if (!site.position) {
      std::vector<PartMesh> meshes;
      meshes.reserve(control.parts.size());
      for (const PartId part : control.parts) meshes.push_back({part, layout_.scene.part(part).mesh.get()});
      control.surface = std::make_shared<const TriangleTree>(meshes);
    }
    layout_.controls.push_back(std::move(control));
    return Done{};
  }

  const Study& study_;
  Assets& assets_;
  std::map<std::string, std::size_t> indices_;
  std::vector<Placed> objects_;
  std::vector<std::set<std::size_t>> seats_of_part_;
  Layout layout_;
  std::vector<Error> warnings_;
};

}  // namespace

Result<LayoutBuild> compile_layout(const Study& study, Assets& assets) {
  if (const LayoutBuild* const kept = assets.layout_for(study)) return *kept;
  Result<LayoutBuild> build = LayoutCompiler(study, assets).compile();
  if (build) assets.keep_layout(study, *build);
  return build;
}

}  // namespace crewfit
