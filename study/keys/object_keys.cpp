#include <fmt/format.h>

#include "core/io/colour_text.h"
#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void split_keys(Keys& keys, PartSplit& split) {
  keys["part"].required().reference(split.part);
  const bool is_one_piece = keys.given("at") || keys.given("radius");
  keys["name"].required(is_one_piece).text(split.name);
  keys["at"].required(is_one_piece).point(split.at);
  keys["radius"].length(split.radius);
  keys.expect(!is_one_piece || !trimmed(split.name).empty(), "name", "this must not be empty");
  keys.expect(split.radius.value_or(1) > 0, "radius", "this must be above zero");
}

void shift_keys(Keys& keys, PartShift& shift) {
  keys["parts"].required().references(shift.parts);
  keys["by"].required().point(shift.by);
}

void mesh_keys(Keys& keys, MeshSpec& mesh) {
  keys["file"].required().reference(mesh.file);
  units_key(keys["units"].means("Of the file's numbers"), mesh.metres_per_unit);
  axis_key(keys["up"].means("The file's own up axis"), mesh.up);
  axis_key(keys["forward"].means("The file's own forward axis"), mesh.forward);
  keys["encoding"].means("The code page of the file's names, such as cp1251").text(mesh.encoding);
  keys["split"].means("Pieces of parts to make parts of their own").list(mesh.split, split_keys);
  keys["hide"].means("Parts to leave out; they block nothing").references(mesh.hide);
  keys["see_through"].means("Parts that are glass; they still block a limb").references(mesh.see_through);
  keys["invisible"].means("Parts not to draw; they still block").references(mesh.invisible);
  keys["moved"].means("Parts set aside").list(mesh.moved, shift_keys);
  keys.expect(!keys.given("encoding") || is_an_encoding(mesh.encoding), "encoding",
              R"(there is no such code page; examples are "cp1251", "gbk" and "shift_jis")");
  keys.expect(!mesh.up || !mesh.forward || direction_of(*mesh.up).dot(direction_of(*mesh.forward)) == 0, "forward",
              R"("up" and "forward" must be different axes)");
}

void shape_keys(Keys& keys, ObjectSpec& object) {
  int shapes = 0;
  for (const char* const key : {"mesh", "box", "cylinder", "sphere"})
    keys.expect(!keys.given(key) || ++shapes == 1, key,
                R"(an object has one shape: "mesh", "box", "cylinder" or "sphere")");
  if (shapes > 0) {
    object.mesh.reset();
    object.box.reset();
    object.cylinder.reset();
    object.sphere.reset();
  }
  if (keys.is_not("mesh", Json::Kind::text, false)) keys["mesh"].record(object.mesh, mesh_keys);
  if (keys.is("mesh", Json::Kind::text, false)) keys["mesh"].reference(object.mesh.emplace().file);
  keys["box"].means("Full sizes, centred").point(object.box);
  keys["cylinder"]
      .means("Diameter and height, along z")
      .custom(
          object.cylinder, [] { return schema::defined("span"); },
          [](const JsonReader& in) { return Vec2(in.lengths(2).data()); },
          [](const Vec2& sizes) { return Json::array_of(sizes, number_json); });
  keys["sphere"].means("Diameter").length(object.sphere);
  keys.expect(!object.box || object.box->minCoeff() > 0, "box", "every size must be above zero");
  keys.expect(!object.cylinder || object.cylinder->minCoeff() > 0, "cylinder", "every size must be above zero");
  keys.expect(object.sphere.value_or(1) > 0, "sphere", "the diameter must be above zero");
}

}  // namespace

void units_key(Key key, std::optional<double>& metres_per_unit) {
  constexpr Range allowed{1e-9, 1e4};
  const auto read = [&](const JsonReader& in) {
    if (in.is(Json::Kind::number)) return in.number_in(allowed, 1.0);
    const std::optional<double> metres = metres_per(in.text());
    if (!metres) in.fail(fmt::format("\"{}\" is not one of m, cm, mm, in, ft, or a number of metres", in.text()));
    return metres.value_or(1.0);
  };
  const auto write = [](double metres) {
    const auto* const unit = std::ranges::find(length_units, metres, &LengthUnit::metres);
    return unit != length_units.end() ? Json(unit->symbol) : Json(metres);
  };
  key.custom(
      metres_per_unit,
      [&] { return schema::either({schema::choice(words("m cm mm in ft")), schema::number(allowed)}); }, read, write);
}

void axis_key(Key key, std::optional<Axis>& axis) {
  const auto read = [](const JsonReader& in) {
    const std::optional<Axis> without_sign = enum_named<Axis>(axis_names, "+" + lower_case(in.text()));
    return without_sign ? *without_sign : in.choice(axis_names, Axis::plus_z);
  };
  key.custom(
      axis, [] { return schema::either({schema::choice(axis_names), schema::choice(words("x y z"))}); }, read,
      [](Axis held) { return axis_names[index_of(held)]; });
}

void site_keys(Keys& keys, SiteSpec& site) {
  keys["name"].required().new_name(site.name);
  keys["part"].means("A part of the mesh").reference(site.part);
  keys["position"].means("In the object's frame").point(site.position);
  keys["on"].means("The part that the position lies on").reference(site.on);
  keys["grip"].label("Grip", "not stated (fingertip)").choice(site.grip, grip_names);
  keys["axis"].label("Axis", "from the shape").means("Of a handle").direction(site.axis);
  keys["front"].means("Across the axis").direction(site.front);
  keys["handle"].label("It is the handle").means("Where the object is taken in order to use it").flag(site.is_handle);
  keys["force"].label("Force, N").means("Newtons that it takes to work").number(site.force, {0, 1e4});
  keys["push"].label("Pushed", "away from the body").means("The way that the force goes").direction(site.push);
  keys["zone"].means("Its reach zone").whole(site.zone, {1, 3});
  keys.expect(!site.front || (site.axis && std::abs(site.axis->dot(*site.front)) <= 0.7), "front",
              R"(this needs an "axis", and must point across it)");
  keys.expect(!site.on || site.position, "on", R"(this needs a "position")");
  keys.expect(site.position || site.part, "", R"(a site needs a "position" or a "part")");
}

void object_keys(Keys& keys, ObjectSpec& object) {
  keys.origin(object.origin);
  keys["parent"].means("The object that it is placed in").reference(object.parent);
  keys["position"].point(object.position);
  keys["rotation"]
      .means("Degrees about fixed x, then y, then z")
      .custom(
          object.rotation, [] { return schema::defined("direction"); },
          [](const JsonReader& in) -> Vec3 { return Vec3(in.numbers(3).data()).unaryExpr(&radians); },
          [](const Vec3& angles) { return Json::array_of(Vec3(angles * degrees(1)), number_json); });
  keys.expect(object.rotation.cwiseAbs().maxCoeff() <= 20 * pi, "rotation", "these are not likely degrees");
  shape_keys(keys, object);
  keys["colour"].custom(object.colour, colour_schema, read_colour, colour_text);
  keys["hide"].means("Leaves it out; it blocks nothing").flag(object.hide);
  keys["see_through"].flag(object.see_through);
  keys["invisible"].means("It is not drawn, and still blocks").flag(object.invisible);
  keys["sites"].means("Controls, named in checks as object.site").list(object.sites, site_keys);
  keys["seat"].record(object.seat, seat_keys);
  smart_keys(keys, object);
  const bool has_shape = object.mesh || object.box || object.cylinder || object.sphere;
  if (keys.reads() && has_shape && object.seat && object.seat->cushions)
    (keys.given("seat") ? keys.in()["seat"]["cushions"] : keys.in()).fail("the object has a shape already");
}

}  // namespace crewfit
