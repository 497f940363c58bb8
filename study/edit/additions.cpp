#include "study/edit/additions.h"

#include <fmt/format.h>
#include "core/base/text.h"
#include "core/io/json.h"
#include "core/scene/splitting.h"
#include "study/assets/mesh_splits.h"
#include "study/document/find_file.h"
#include "study/edit/part_flags.h"
#include "study/edit/placement.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

std::size_t node_of(const PlacedObject& object, PartId part) {
  return static_cast<std::size_t>(std::ranges::find(object.part_of_node, part) - object.part_of_node.begin());
}

bool applies_to(const CheckSpec& check, const std::string& person) {
  return check.who.empty() || std::ranges::count(check.who, person, &Reference::text) > 0;
}

bool is_checked(const Study& study, const std::string& site, const std::string& person, LimbId limb,
                bool limb_matters) {
  return std::ranges::any_of(study.checks, [&](const CheckSpec& check) {
    return applies_to(check, person) && check.kind == &reach_kind && check.target == TargetSpec(Reference{site}) &&
           (!limb_matters || check.limb == limb);
  });
}

std::string check_name_for(const Study& study, const Control& control, const std::string& person) {
  std::string name = control.name;
  for (const ObjectSpec& object : study.objects)
    for (const SiteSpec& site : object.sites) {
      if (object.name + "." + site.name != control.name) continue;
      // Objects from the library all call their sites alike, so there the object's name tells more.
      const auto has_it = [&](const ObjectSpec& other) { return find_named(other.sites, site.name) != nullptr; };
      const bool is_shared = std::ranges::count_if(study.objects, has_it) > 1;
      if (object.sites.size() == 1 && (is_shared || object.use))
        name = object.name;
      else
        name = is_shared ? object.name + " " + site.name : site.name;
    }
  std::vector<std::string> taken;
  for (const CheckSpec& check : study.checks)
    if (applies_to(check, person)) taken.push_back(check.name);
  return unused_name(name, taken);
}

/// The name of the pan's part, or of a group that holds it, if that speaks of a seat.
std::string seat_name_for(const Layout& layout, PartId pan) {
  const PlacedObject& object = *find_named(layout.objects, layout.scene.part(pan).object);
  std::vector<std::string> names;
  for (auto node = static_cast<std::int32_t>(object.model ? node_of(object, pan) : -1); node >= 0;
       node = object.model->nodes[static_cast<std::size_t>(node)].parent)
    names.push_back(object.model->nodes[static_cast<std::size_t>(node)].name_in_file);
  const auto found = std::ranges::find_if(names, [](const std::string& name) {
    return matches_pattern("*seat*", lower_case(name)) || matches_pattern("*chair*", lower_case(name));
  });
  std::string name = found == names.end() ? "seat" : *found;
  // These would be read as the start of a site's or a part's name.
  std::ranges::replace_if(name, [](char letter) { return letter == '.' || letter == '/'; }, ' ');
  return name;
}

}  // namespace

Grip guess_grip(std::string_view part_name) {
  const std::string name = lower_case(part_name);
  const auto mentions = [&](std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(wanted, [&](std::string_view word) { return name.find(word) != std::string::npos; });
  };
  if (mentions({"button", "switch", "trigger"})) return Grip::fingertip;
  if (mentions({"pedal", "footrest"})) return Grip::foot;
  if (mentions({"stick", "yoke", "lever", "handle", "throttle", "thrust", "wheel", "grip", "collective", "cyclic"}))
    return Grip::hand;
  return mentions({"knob", "rotary", "dial", "selector"}) ? Grip::pinch : Grip::fingertip;
}

Reference reference_to(const Study& study, const Path& file) {
  std::error_code ignored;
  const Path whole = std::filesystem::absolute(file, ignored).lexically_normal();
  if (study.file.empty()) return {text_of(whole)};
  return {text_of(
      std::filesystem::proximate(whole, std::filesystem::absolute(study.file, ignored).parent_path(), ignored))};
}

Reference reference_to(const Layout& layout, PartId part) {
  const PlacedObject& object = *find_named(layout.objects, layout.scene.part(part).object);
  if (object.parts.size() == 1) return {object.name};
  return {object.name + "/" + pattern_for(*object.model, node_of(object, part))};
}

Element element_of(const Layout& layout, PartId part) {
  const PlacedObject& object = *find_named(layout.objects, layout.scene.part(part).object);
  if (!object.model) return {Element::Kind::object, object.name};
  return {Element::Kind::part, layout.scene.part(part).name, object.name, node_of(object, part)};
}

Element add_object(Study& study, ObjectSpec object) {
  object.name = unused_name(object.name, names_of(study.objects));
  return {Element::Kind::object, study.objects.emplace_back(std::move(object)).name};
}

Element add_seat(Study& study, const Layout& layout, const FoundSeat& found) {
  SeatSpec spec{{.knee_point = tidy_position(found.seat.knee_point, 4),
                 .back_angle = radians(rounded(degrees(found.seat.back_angle), 1))}};
  for (const PartId part : found.parts) spec.parts.push_back(reference_to(layout, part));
  const Scene::Part& pan = layout.scene.part(found.under_sitter);
  Element added = add_object(
      study, {.name = seat_name_for(layout, found.under_sitter), .parent = Reference{pan.object}, .seat = spec});
  move_to(study, added, {found.world_from_seat.rotation, tidy_position(found.world_from_seat.translation, 4)});
  return added;
}

Element add_plain_seat(Study& study, const Vec3& on_floor) {
  constexpr double height = 0.42;
  Element added =
      add_object(study, {.name = "seat",
                         .position = on_floor + Vec3(0, 0, height),
                         .seat = SeatSpec{{.knee_point = {0.4, 0, 0}, .back_angle = radians(12)}, {}, true}});
  add_object(study, {.name = added.name + " post",
                     .parent = Reference{added.name},
                     .position = {0.15, 0, -(height + 0.05) / 2},
                     .cylinder = Vec2(0.07, height - 0.05)});
  return added;
}

Element add_library_object(Study& study, const std::string& stem, const Vec3& on_floor) {
  // An object that does not stand on the floor is placed at bench height.
  const Result<Study> alone =
      parse_study(fmt::format(R"({{"crewfit": 1, "objects": [{{"name": "it", "use": "{}.object.json"}}]}})", stem),
                  library_folder() / "library.json");
  const auto is_low = [](const SiteSpec& site) {
    return site.grip != Grip::foot && site.position && site.position->z() < 0.4;
  };
  const bool is_raised = alone && !alone->objects[0].seat && std::ranges::all_of(alone->objects[0].sites, is_low);
  // The smart object's keys are loaded when `History` reads the edited study back.
  return add_object(study, {.name = stem,
                            .position = on_floor + Vec3(0, 0, is_raised ? 1.0 : 0.0),
                            .use = UsedObject{{stem + ".object.json"}, std::make_shared<ObjectSpec>()}});
}

Status add_split(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<double> radius,
                 const std::string& name) {
  const PlacedObject& placed = *find_named(layout.objects, layout.scene.part(part).object);
  if (!placed.model) return Error{.what = "only a mesh can be split"};
  const Model::Node& node = placed.model->nodes[node_of(placed, part)];
  MeshSpec& mesh = *find_named(study.objects, placed.name)->mesh;
  Vec3 at = inverse(placed.world_from_object) * point;
  for (const PartShift& shift : mesh.moved)
    for (const Reference& pattern : shift.parts)
      if (std::ranges::count(placed.model->parts_matching(pattern.text), node_of(placed, part)) > 0) at -= shift.by;
  if (!radius && connected_pieces(node.mesh).size() == 1)
    return Error{
        .what = fmt::format(R"("{}" is all one piece; drag from the middle of a control to take a region)", node.name)};
  const PartSplit split{
      {node.name}, name, tidy_position(at, 4), radius ? std::optional(rounded(*radius, 4)) : std::nullopt};
  if (const Result<Model> tried = with_splits(*placed.model, mesh, {split}); !tried)
    return Error{.what = tried.error().what};
  mesh.split.push_back(split);
  return Done{};
}

Status split_into_pieces(Study& study, const Layout& layout, const Element& part) {
  const Model::Node& node = find_named(layout.objects, part.owner)->model->nodes[part.index];
  if (connected_pieces(node.mesh).size() < 2)
    return Error{
        .what = fmt::format(R"("{}" is not made of separate pieces; the Split tool takes a region of it)", node.name)};
  find_named(study.objects, part.owner)->mesh->split.push_back({{node.name}});
  return Done{};
}

Element add_control(Study& study, const Layout& layout, PartId part, const Vec3& point, std::optional<Grip> grip) {
  const Scene::Part& clicked = layout.scene.part(part);
  ObjectSpec& object = *find_named(study.objects, clicked.object);
  const std::string& name = clicked.name.empty() ? clicked.object : clicked.name;
  SiteSpec site{.name = unused_name(name, names_of(object.sites)), .grip = grip.value_or(guess_grip(name))};
  const double size = clicked.bounds.sizes().maxCoeff();
  const bool closes_round = site.grip == Grip::hand || site.grip == Grip::foot;
  // Both pilots' pedals are often one part.
  const bool is_a_pedal = site.grip == Grip::foot && guess_grip(name) == Grip::foot;
  if (!clicked.name.empty() && (is_a_pedal || size <= (closes_round ? 0.6 : 0.1))) site.part = {clicked.name};
  if (!site.part || size > 0.1 || site.grip == Grip::foot)
    site.position = tidy_position(inverse(find_named(layout.objects, object.name)->world_from_object) * point, 4);
  if (site.position && !clicked.name.empty()) site.on = {clicked.name};
  return {Element::Kind::site, object.sites.emplace_back(std::move(site)).name, object.name};
}

Element add_crew(Study& study, const std::vector<MemberSpec>& people, const Seating& seating) {
  const std::size_t first = study.crew.size();
  for (std::size_t i = 0; i < std::max(people.size(), seating.seats.size()); ++i) {
    MemberSpec member = people[i % people.size()];
    member.name = unused_name(member.name, names_of(study.crew));
    member.position = seating.spot;
    if (!seating.seats.empty()) {
      sit_down(member, seating.seats[i % seating.seats.size()]);
      member.harness = seating.harness;
    }
    const auto before = std::ranges::find_if(study.crew, [&](const MemberSpec& other) {
      return other.seat == member.seat && (member.seat || (other.position - member.position).norm() < 0.15);
    });
    for (CheckSpec& check : study.checks)
      if (seating.shares_checks && before != study.crew.end() &&
          std::ranges::count(check.who, before->name, &Reference::text) > 0)
        check.who.push_back({member.name});
    study.crew.push_back(std::move(member));
  }
  return {Element::Kind::member, study.crew[first].name};
}

std::vector<std::string> seat_names(const Study& study) {
  std::vector<std::string> names;
  for (const ObjectSpec& object : study.objects)
    if (object.seat) names.push_back(object.name);
  return names;
}

std::vector<std::string> site_names(const Study& study) {
  std::vector<std::string> names;
  for (const ObjectSpec& object : study.objects)
    for (const SiteSpec& site : object.sites) names.push_back(object.name + "." + site.name);
  return names;
}

std::vector<std::string> empty_seats(const Study& study) {
  std::vector<std::string> names = seat_names(study);
  for (const MemberSpec& member : study.crew)
    if (member.seat) std::erase(names, member.seat->text);
  return names;
}

std::size_t add_checks(Study& study, const Layout& layout, const std::vector<std::string>& sites,
                       const std::vector<std::string>& people, std::optional<Side> side) {
  std::size_t added = 0;
  for (const Control& control : layout.controls) {
    if (std::ranges::count(sites, control.name) == 0) continue;
    const auto first_of_site = static_cast<std::ptrdiff_t>(study.checks.size());
    for (const MemberSpec& member : study.crew) {
      const Transform frame = frame_of(study, member);
      const bool is_to_the_left = (inverse(frame) * control.point_for(frame * Vec3(0, 0, 0.4))).y() > 0.03;
      const Side chosen = side.value_or(is_to_the_left ? Side::left : Side::right);
      const LimbId limb = control.grip == Grip::foot ? leg_on(chosen) : arm_on(chosen);
      if (std::ranges::count(people, member.name) == 0 ||
          is_checked(study, control.name, member.name, limb, side.has_value()))
        continue;
      const std::string name = check_name_for(study, control, member.name);
      const auto same = std::find_if(study.checks.begin() + first_of_site, study.checks.end(),
                                     [&](const CheckSpec& check) { return check.limb == limb && check.name == name; });
      if (same != study.checks.end())
        same->who.push_back({member.name});
      else
        study.checks.push_back({.name = name, .who = {{member.name}}, .target = Reference{control.name}, .limb = limb});
      ++added;
    }
  }
  return added;
}

StatedPosture posture_of(const Study& study, const MemberSpec& member) {
  const auto* const name = std::get_if<Reference>(&member.posture);
  if (name == nullptr) return std::get<StatedPosture>(member.posture);
  const NamedPosture* const named = find_named(study.postures, name->text);
  return named ? named->stated : StatedPosture{};
}

}  // namespace crewfit
