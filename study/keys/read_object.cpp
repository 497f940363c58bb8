#include "study/keys/read_object.h"

#include <fmt/format.h>

#include <charconv>

#include "core/base/text.h"
#include "core/io/colour_text.h"
#include "study/document/find_file.h"
#include "study/keys/read_fields.h"
#include "study/keys/read_smarts.h"
#include "study/keys/seat_fields.h"

namespace crewfit {
namespace {

constexpr std::uintmax_t object_file_size_limit = 16 * megabyte;
constexpr std::size_t deepest_use = 16;

PartSplit read_split(const JsonReader& in) {
  in.allow_keys({"part", "name", "at", "radius"});
  PartSplit split{read_reference(in.required("part")), in["name"].text()};
  if (in["at"] || in["radius"]) {
    split.at = in.required("at").point();
    if (trimmed(in.required("name").text()).empty()) in["name"].fail("this must not be empty");
  }
  if (in["radius"]) split.radius = in["radius"].length();
  if (split.radius && *split.radius <= 0) in["radius"].fail("this must be above zero");
  return split;
}

MeshSpec read_mesh(const JsonReader& in) {
  if (in.is(Json::Kind::text)) return {.file = read_reference(in)};
  in.allow_keys({"file", "units", "up", "forward", "hide", "see_through", "invisible", "moved", "encoding", "split"});
  MeshSpec mesh{read_reference(in.required("file")),
                read_units(in["units"]),
                read_axis(in["up"]),
                read_axis(in["forward"]),
                read_references(in["hide"]),
                read_references(in["see_through"]),
                read_references(in["invisible"])};
  for (const JsonReader& shift : in["moved"].elements()) {
    shift.allow_keys({"parts", "by"});
    mesh.moved.push_back({read_references(shift.required("parts")), shift.required("by").point()});
  }
  mesh.encoding = in["encoding"].text();
  if (in["encoding"] && !is_an_encoding(mesh.encoding))
    in["encoding"].fail(R"(there is no such code page; examples are "cp1251", "gbk" and "shift_jis")");
  std::ranges::transform(in["split"].elements(), std::back_inserter(mesh.split), read_split);
  if (mesh.up && mesh.forward && direction_of(*mesh.up).dot(direction_of(*mesh.forward)) != 0)
    in["forward"].fail(R"("up" and "forward" must be different axes)");
  return mesh;
}

SiteSpec read_site(const JsonReader& in, std::set<std::string>& taken) {
  in.allow_keys({"name", "position", "part", "on", "grip", "axis", "front", "handle", "force", "push", "zone"});
  SiteSpec site{.name = read_new_name(in, taken), .grip = read_choice<Grip>(in["grip"], grip_names)};
  if (in["position"]) site.position = in["position"].point();
  if (in["part"]) site.part = read_reference(in["part"]);
  if (in["on"]) site.on = read_reference(in["on"]);
  if (in["axis"]) site.axis = read_direction(in["axis"]);
  if (in["front"]) site.front = read_direction(in["front"]);
  site.is_handle = in["handle"].boolean();
  site.force = in["force"].number_in({0, 10'000});
  if (in["push"]) site.push = read_direction(in["push"]);
  if (in["zone"]) site.zone = read_whole_number(in["zone"], {1, 3}, 1);
  if (site.front && (!site.axis || std::abs(site.axis->dot(*site.front)) > 0.7))
    in["front"].fail(R"(this needs an "axis", and must point across it)");
  if (site.on && !site.position) in["on"].fail(R"(this needs a "position")");
  if (!site.position && !site.part) in.fail(R"(a site needs a "position" or a "part")");
  return site;
}

void read_shape(const JsonReader& in, ObjectSpec& object) {
  if (in["mesh"] || in["box"] || in["cylinder"] || in["sphere"]) {
    object.mesh.reset();
    object.box.reset();
    object.cylinder.reset();
    object.sphere.reset();
  }
  if (in["mesh"]) object.mesh = read_mesh(in["mesh"]);
  if (in["box"]) object.box = in["box"].point();
  if (in["cylinder"]) object.cylinder = Vec2(in["cylinder"].lengths(2).data());
  if (in["sphere"]) object.sphere = in["sphere"].length();
  if (object.box && object.box->minCoeff() <= 0) in["box"].fail("every size must be above zero");
  if (object.cylinder && object.cylinder->minCoeff() <= 0) in["cylinder"].fail("every size must be above zero");
  if (object.sphere && *object.sphere <= 0) in["sphere"].fail("the diameter must be above zero");
  int shapes = 0;
  for (const char* const key : {"mesh", "box", "cylinder", "sphere"})
    if (in[key] && ++shapes > 1) in[key].fail(R"(an object has one shape: "mesh", "box", "cylinder" or "sphere")");

  if (in["colour"]) object.colour = read_colour(in["colour"]);
  object.hide = in["hide"].boolean(object.hide);
  object.see_through = in["see_through"].boolean(object.see_through);
  object.invisible = in["invisible"].boolean(object.invisible);
}

/// Over whatever the object has already.
void read_keys(const JsonReader& in, bool is_file, ObjectSpec& object) {
  std::vector<std::string> keys{"name",   "use",    "parent", "position",    "rotation",  "mesh",  "box", "cylinder",
                                "sphere", "colour", "hide",   "see_through", "invisible", "sites", "seat"};
  keys.insert(keys.end(), smart_keys.begin(), smart_keys.end());
  if (is_file) keys.insert(keys.end(), {"crewfit", "$schema"});
  in.allow_keys(keys);
  object.origin = {in.place()};
  if (in["position"]) object.position = in["position"].point();
  if (in["rotation"]) object.rotation = Vec3(in["rotation"].numbers(3).data()).unaryExpr(&radians);
  if (object.rotation.cwiseAbs().maxCoeff() > 20 * pi) in["rotation"].fail("these are not likely degrees");
  if (in["parent"]) object.parent = read_reference(in["parent"]);
  read_shape(in, object);
  if (in["sites"]) object.sites = read_named(in["sites"], read_site);
  if (in["seat"]) object.seat = read_seat(in["seat"]);
  read_smarts(in, object);
  const bool has_shape = object.mesh || object.box || object.cylinder || object.sphere;
  if (has_shape && object.seat && object.seat->cushions)
    (in["seat"] ? in["seat"]["cushions"] : in).fail("the object has a shape already");
}

/// An error in anything that the smart object names is told at the place where it is used.
/// Each name is then placed by the way to it: the `use`, the file, and its place in that.
void set_origins(ObjectSpec& object, const Origin& origin) {
  const auto set_one = [&](Reference& reference) {
    reference.origin.place = origin.place + ": " + reference.origin.place;
  };
  const auto set = [&](std::vector<Reference>& references) { std::ranges::for_each(references, set_one); };
  if (object.parent) set_one(*object.parent);
  if (object.seat) set(object.seat->parts);
  for (MovingPartSpec& moving : object.moving_parts) set(moving.parts);
  for (SiteSpec& site : object.sites) {
    if (site.part) set_one(*site.part);
    if (site.on) set_one(*site.on);
  }
  if (!object.mesh) return;
  set_one(object.mesh->file);
  for (PartSplit& split : object.mesh->split) set_one(split.part);
  for (std::vector<Reference>* const list : {&object.mesh->hide, &object.mesh->see_through, &object.mesh->invisible})
    set(*list);
}

}  // namespace

Result<std::shared_ptr<const ObjectSpec>> ObjectReader::read_file_of(const Reference& name,
                                                                     std::vector<Path> users) const {
  const Result<Path> file = find_file(study_, name);
  if (!file) return Error{.what = file.error().what};
  std::error_code ignored;
  if (std::ranges::any_of(users, [&](const Path& user) { return std::filesystem::equivalent(user, *file, ignored); }))
    return Error{.what = fmt::format("\"{}\" includes itself", name.text)};
  if (users.size() == deepest_use)
    return Error{.what = fmt::format("smart objects use one another more than {} deep", deepest_use)};
  users.push_back(*file);
  // What it names is looked for in its own folder first. The name is kept short if the study finds the same file by it.
  const auto rebased = [&](Reference own) {
    const Path beside = file->parent_path() / path_from_text(own.text);
    if (!std::filesystem::exists(beside, ignored)) return own;
    own.text = text_of(path_from_text(name.text).parent_path() / path_from_text(own.text));
    const Result<Path> found = find_file(study_, own);
    if (!found || !std::filesystem::equivalent(*found, beside, ignored))
      own.text = text_of(std::filesystem::absolute(beside, ignored));
    return own;
  };
  const Result<std::string> bytes = read_file(*file, object_file_size_limit);
  const Result<Json> json = bytes ? parse_json(*bytes, text_of(*file)) : bytes.error();
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  if (in["crewfit"] || !in.is(Json::Kind::object)) read_version(in);
  ObjectSpec object;
  if (in["use"] && !error) {
    const Result<std::shared_ptr<const ObjectSpec>> used = read_file_of(rebased(read_reference(in["use"])), users);
    if (used)
      object = **used;
    else
      in["use"].fail(used.error().message());
  }
  read_keys(in, true, object);
  if (error) return Error{text_of(*file), error->where, error->what};
  set_origins(object, {fmt::format("{}, in {}", name.origin.place, name.text)});

  if (in["mesh"]) object.mesh->file = rebased(object.mesh->file);
  return std::make_shared<const ObjectSpec>(std::move(object));
}

ObjectSpec ObjectReader::read(const JsonReader& in, std::set<std::string>& taken_names) {
  ObjectSpec object;
  if (in["use"]) {
    const Reference name = read_reference(in["use"]);
    if (!files_.contains(name.text)) files_.emplace(name.text, read_file_of(name, {}));
    const Result<std::shared_ptr<const ObjectSpec>>& used = files_.at(name.text);
    if (used) object = **used;
    if (used) object.use = {name, *used};
    if (!used) in["use"].fail(used.error().message());
  }
  read_keys(in, false, object);
  object.name = read_new_name(in, taken_names);
  return object;
}

}  // namespace crewfit
