#include "study/keys/read_crew.h"

#include <fmt/format.h>

#include <utility>
#include "study/keys/read_mobility.h"
#include "study/keys/read_posture.h"
#include "study/keys/read_tasks.h"
#include "study/keys/score_fields.h"

namespace crewfit {
namespace {

void read_subject(const JsonReader& in, BodySpec& body) {
  body.survey = read_reference(in.required("survey"));
  const JsonReader subject = in.required("subject");
  body.subject = subject.is(Json::Kind::number) ? Reference{fmt::format("{}", subject.number()), {subject.place()}}
                                                : read_reference(subject);
}

BoundarySpec read_boundary(const JsonReader& in) {
  in.allow_keys({"share", "dimensions", "member"});
  BoundarySpec boundary{.share = in["share"].number_in({10, 99.9}, BoundarySpec{}.share),
                        .member = read_whole_number(in.required("member"), {1, 1e15}, 1)};
  if (!in["dimensions"]) return boundary;
  boundary.dimensions.clear();
  const std::vector<std::string> known(dimension_names.begin(), dimension_names.end());
  for (const JsonReader& name : in["dimensions"].elements()) {
    const std::optional<std::size_t> dimension = find_dimension(name.text());
    if (!dimension)
      name.fail(fmt::format("there is no dimension \"{}\"{}", name.text(), suggestion(name.text(), known)));
    if (std::ranges::count(boundary.dimensions, dimension) > 0) name.fail("this dimension is named twice");
    boundary.dimensions.push_back(dimension.value_or(0));
  }
  if (boundary.dimensions.empty()) in["dimensions"].fail("name at least one dimension");
  return boundary;
}

BodySpec read_body(const JsonReader& in) {
  std::vector<std::string> keys{"sex",      "percentile", "population", "survey", "subject",
                                "boundary", "synthetic",  "seed",       "age"};
  keys.insert(keys.end(), dimension_names.begin(), dimension_names.end());
  in.allow_keys(keys);
  BodySpec body{.sex = read_choice<Sex>(in["sex"], sex_names),
                .age = in["age"].number_in({16, 100}, usual_age),
                .origin = {in.place()}};
  if (in["percentile"]) body.percentile = in["percentile"].number_in({0.01, 99.99}, 50);
  if (in["population"]) body.population = read_reference(in["population"]);
  for (std::size_t i = 0; i < dimension_count; ++i) {
    const JsonReader value = in[dimension_names[i]];
    if (!value) continue;
    body.dimensions.values[i] = is_weight(i) ? value.number(1) : value.length(1);
    if (body.dimensions.values[i] <= 0) value.fail(fmt::format("{} must be above zero", dimension_names[i]));
  }
  if (in["survey"] || in["subject"])
    read_subject(in, body);
  else
    in.required("sex");
  if (in["boundary"]) body.boundary = read_boundary(in["boundary"]);
  if (in["synthetic"] || in["seed"])
    body.synthetic = {read_whole_number(in["seed"], {0, 1e15}, 1),
                      read_whole_number(in.required("synthetic"), {1, 1e15}, 1)};
  const std::array ways{body.percentile || body.dimensions != Dimensions{}, body.survey.has_value(),
                        body.boundary.has_value(), body.synthetic.has_value()};
  if (std::ranges::count(ways, true) > 1)
    in.fail("give one of: a percentile or dimensions, a survey's subject, a boundary manikin, a synthetic person");
  if (in["percentile"] && in["stature"]) in["stature"].fail("a percentile is of stature; give one or the other");
  return body;
}

Kit read_kit(const JsonReader& in) {
  in.allow_keys({"helmet", "boots", "gloves", "clothing"});
  const auto thickness = [&](std::string_view key, double most) {
    const double value = in[key].length();
    if (!Range{0, most}.contains(value)) in[key].fail(fmt::format("this thickness must be from 0 to {} m", most));
    return value;
  };
  return {thickness("helmet", 0.1), thickness("boots", 0.1), thickness("gloves", 0.01), thickness("clothing", 0.05)};
}

std::optional<Vec2> read_seat_position(const JsonReader& in) {
  if (!in || in.is(Json::Kind::text)) return std::nullopt;
  const std::vector<double> position = in.lengths(2);
  return Vec2(position[0], position[1]);
}

SeatChoice read_seat_choice(const JsonReader& in) {
  using Method = SeatChoice::Method;
  SeatChoice choice;
  if (const JsonReader position = in["seat_position"]; position.is(Json::Kind::text)) {
    const std::optional<Method> method = enum_named<Method>(seat_method_names, position.text());
    if (!method) position.fail(R"(expected "best" or [dx, dz], or else "lowest", "eye_point" or "preferred")");
    choice.method = method.value_or(Method::best);
  }
  if (choice.method == Method::eye_point || in["eye_point"]) choice.eye_point = in.required("eye_point").point();
  choice.eye_tolerance = in["eye_tolerance"].length(choice.eye_tolerance);
  if (!Range{0.001, 0.5}.contains(choice.eye_tolerance)) in["eye_tolerance"].fail("this is from 0.001 to 0.5 m");
  if (choice.method == Method::preferred || in["driver"]) {
    const JsonReader driver = in.required("driver");
    driver.allow_keys({"ball_of_foot", "heel", "wheel"});
    choice.driver = {driver.required("ball_of_foot").point(), driver.required("heel").point(),
                     driver.required("wheel").point()};
  }
  if (in["adjustments"]) choice.adjustments = Vec3::Zero();
  Eigen::Index slot = 0;
  for (const JsonReader& adjustment : in["adjustments"].elements()) {
    if (std::cmp_equal(slot, adjuster_limit)) adjustment.fail("a seat has at most three adjusters");
    if (slot < 3) (*choice.adjustments)[slot++] = adjustment.length();
  }
  if (!in["seat"] && (choice.method != Method::best || choice.adjustments))
    in[choice.adjustments ? "adjustments" : "seat_position"].fail(R"(this needs a "seat")");
  return choice;
}

}  // namespace

MemberSpec read_member(const JsonReader& in, std::set<std::string>& taken_names) {
  in.allow_keys({"name",    "body",          "kit",       "ranges",       "spine",       "seat",
                 "harness", "seat_position", "position",  "heading",      "posture",     "pins",
                 "tasks",   "dominant_hand", "eye_point", "driver",       "adjustments", "work",
                 "figure",  "holding",       "sitting",   "eye_tolerance"});

  MemberSpec member{.name = read_new_name(in, taken_names),
                    .body = in["body"] ? read_body(in["body"]) : BodySpec{.sex = Sex::male, .percentile = 50},
                    .kit = read_kit(in["kit"]),
                    .mobility = read_mobility(in),
                    .harness = in["harness"].choice(harness_names, Harness::none),
                    .seat_position = read_seat_position(in["seat_position"]),
                    .position = in["position"].point(),
                    .heading = radians(in["heading"].number_in({-3600, 3600})),
                    .origin = {in.place()}};
  member.dominant = in["dominant_hand"].choice(side_names, Side::right);
  member.seat_choice = read_seat_choice(in);
  member.work = read_work(in["work"]);
  if (in["figure"]) member.figure = read_reference(in["figure"]);
  member.holding = read_holding(in["holding"]);
  member.sitting = in["sitting"].choice(sitting_names, SittingPosture::natural);
  read_posing(in, member);
  member.tasks = read_tasks(in["tasks"]);
  if (in["seat"]) member.seat = read_reference(in["seat"]);
  if (member.seat && (in["position"] || in["heading"]))
    in["seat"].fail(R"(a seat says where its sitter is; leave out "position" and "heading")");
  if (!member.seat && member.seat_position) in["seat_position"].fail(R"(this needs a "seat")");
  return member;
}

}  // namespace crewfit
