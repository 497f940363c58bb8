#include "study/document/read_study.h"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "core/io/json_reader.h"
#include "study/document/read_crew.h"
#include "study/document/read_posture.h"
#include "study/document/read_views.h"

namespace crewfit {
namespace {

template <typename Named>
std::vector<Named> read_named(const JsonReader& in, Named (*read)(const JsonReader&, std::set<std::string>&)) {
  std::set<std::string> taken;
  std::vector<Named> list;
  for (const JsonReader& element : in.elements()) list.push_back(read(element, taken));
  return list;
}

std::optional<double> read_units(const JsonReader& in) {
  if (!in) return std::nullopt;
  if (in.is(Json::Kind::number)) return in.number_in({1e-9, 1e4}, 1.0);
  const std::optional<double> metres = metres_per(in.text());
  if (!metres) in.fail(fmt::format("\"{}\" is not one of m, cm, mm, in, ft, or a number of metres", in.text()));
  return metres;
}

std::optional<Axis> read_axis(const JsonReader& in) {
  if (!in) return std::nullopt;
  const std::optional<Axis> without_sign = enum_named<Axis>(axis_names, "+" + lower_case(in.text()));
  return without_sign ? without_sign : in.choice(axis_names, Axis::plus_z);
}

MeshSpec read_mesh(const JsonReader& in) {
  if (in.is(Json::Kind::text)) return {.file = read_reference(in)};
  in.allow_keys({"file", "units", "up", "forward", "hide", "see_through", "invisible"});
  MeshSpec mesh{read_reference(in.required("file")),
                read_units(in["units"]),
                read_axis(in["up"]),
                read_axis(in["forward"]),
                read_references(in["hide"]),
                read_references(in["see_through"]),
                read_references(in["invisible"])};
  if (mesh.up && mesh.forward && direction_of(*mesh.up).dot(direction_of(*mesh.forward)) != 0)
    in["forward"].fail(R"("up" and "forward" must be different axes)");
  return mesh;
}

SiteSpec read_site(const JsonReader& in, std::set<std::string>& taken) {
  in.allow_keys({"name", "position", "part", "on", "grip"});
  SiteSpec site{.name = read_new_name(in, taken), .grip = read_choice<Grip>(in["grip"], grip_names)};
  if (in["position"]) site.position = in["position"].point();
  if (in["part"]) site.part = read_reference(in["part"]);
  if (in["on"]) site.on = read_reference(in["on"]);
  if (site.on && !site.position) in["on"].fail(R"(this needs a "position")");
  if (!site.position && !site.part) in.fail(R"(a site needs a "position" or a "part")");
  return site;
}

Range read_travel(const JsonReader& in) {
  if (!in) return {};
  const std::vector<double> ends = in.lengths(2);
  if (ends[0] > ends[1]) in.fail("the lower end comes first");
  if (std::max(-ends[0], ends[1]) > 2.0) in.fail("a seat travels at most 2 m each way; are these millimetres?");
  return {ends[0], ends[1]};
}

SeatSpec read_seat(const JsonReader& in) {
  in.allow_keys({"sit_point", "knee_point", "back_angle", "travel", "parts", "cushions"});
  in["travel"].allow_keys({"x", "z"});
  const Seat seat{in.required("sit_point").point(), in.required("knee_point").point(),
                  radians(in["back_angle"].number_in({-10, 75}, 10)), read_travel(in["travel"]["x"]),
                  read_travel(in["travel"]["z"])};
  const Vec3 pan = seat.knee_point - seat.sit_point;
  const double opening = degrees(std::acos(seat.pan_direction().dot(seat.back_direction())));
  if (!Range{0.1, 1.0}.contains(pan.x()) || std::abs(pan.y()) > 0.2 * pan.x())
    in["knee_point"].fail(
        R"(this must be 0.1 to 1 m ahead of "sit_point", along the object's +x; "rotation" turns a seat)");
  else if (!Range{60, 160}.contains(opening))
    in.fail(fmt::format("pan and back meet at {:.0f} degrees; a seat needs 60 to 160", opening));
  return {seat, read_references(in["parts"]), in["cushions"].boolean()};
}

Colour read_colour(const JsonReader& in) {
  const std::string text = in.text();
  unsigned value = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, value, 16).ptr != end)
    in.fail(R"(expected a colour such as "#3366cc")");
  const auto channel = [&](unsigned shift) { return static_cast<float>((value >> shift) & 0xFFU) / 255; };
  return {channel(16), channel(8), channel(0)};
}

void read_shape(const JsonReader& in, ObjectSpec& object) {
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
  if (shapes > 0 && in["seat"]["cushions"].boolean()) in["seat"]["cushions"].fail("the object has a shape already");
  if (in["colour"]) object.colour = read_colour(in["colour"]);
  object.hide = in["hide"].boolean();
  object.see_through = in["see_through"].boolean();
  object.invisible = in["invisible"].boolean();
}

ObjectSpec read_object(const JsonReader& in, std::set<std::string>& taken) {
  refuse_unsupported(in["use"], "smart-object files");
  in.allow_keys({"name", "parent", "position", "rotation", "mesh", "box", "cylinder", "sphere", "colour", "hide",
                 "see_through", "invisible", "sites", "seat"});
  const std::vector<double> angles = in["rotation"].numbers(3);
  ObjectSpec object{.name = read_new_name(in, taken),
                    .position = in["position"].point(),
                    .rotation = Vec3(radians(angles[0]), radians(angles[1]), radians(angles[2]))};
  if (object.rotation.cwiseAbs().maxCoeff() > 20 * pi) in["rotation"].fail("these are not likely degrees");
  if (in["parent"]) object.parent = read_reference(in["parent"]);
  read_shape(in, object);
  object.sites = read_named(in["sites"], read_site);
  if (in["seat"]) object.seat = read_seat(in["seat"]);
  return object;
}

CheckSpec read_check(const JsonReader& in) {
  refuse_unsupported(in["see"], "vision checks");
  refuse_unsupported(in["clear"], "clearance checks");
  in.allow_keys({"name", "who", "reach", "limb", "grip"});
  CheckSpec check{.name = in["name"] ? read_name(in["name"]) : "",
                  .who = read_references(in["who"]),
                  .limb = read_choice<LimbId>(in["limb"], limb_names),
                  .grip = read_choice<Grip>(in["grip"], grip_names),
                  .origin = {in.place()}};
  if (in["who"] && check.who.empty()) in["who"].fail("name someone, or leave this out to check everyone");
  const JsonReader target = in.required("reach");
  if (target.is(Json::Kind::array))
    check.reach = target.point();
  else
    check.reach = read_reference(target);
  return check;
}

void read_version(const JsonReader& in) {
  if (!in.is(Json::Kind::object)) in.fail("a study is keys and values in { }");
  const double version = in.required("crewfit").number();
  if (version > study_format_version)
    in["crewfit"].fail(fmt::format("this study is format {}, from a newer Crewfit; this one reads format {}", version,
                                   study_format_version));
  else if (version != study_format_version)
    in["crewfit"].fail(fmt::format("the format version is {}", study_format_version));
}

}  // namespace

Result<Study> parse_study(std::string_view bytes, const Path& file) {
  const Result<Json> json = parse_json(bytes, text_of(file));
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  if (in["crewfit"]) read_version(in);
  in.allow_keys(
      {"crewfit", "title", "report_units", "floor", "objects", "crew", "checks", "postures", "measures", "views"});
  read_version(in);

  Study study{.file = file,
              .title = in["title"].text(),
              .report_units = in["report_units"].choice(units_names, Units::millimetres)};
  study.floor = in["floor"].is(Json::Kind::null) ? std::nullopt : std::optional(in["floor"].length());
  study.objects = read_named(in["objects"], read_object);
  study.crew = read_named(in["crew"], read_member);
  study.postures = read_named(in["postures"], read_named_posture);
  study.measures = read_named(in["measures"], read_measure);
  study.views = read_named(in["views"], read_view);
  for (const JsonReader& check : in["checks"].elements()) study.checks.push_back(read_check(check));
  if (error) return Error{text_of(file), error->where, error->what};
  return study;
}

Result<Study> read_study(const Path& file) {
  const Result<std::string> bytes = read_file(file, study_size_limit);
  if (!bytes) return bytes.error();
  return parse_study(*bytes, file);
}

}  // namespace crewfit
