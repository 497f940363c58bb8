#include "kinematics/body/grasp_type.h"

#include "core/base/units.h"
#include "core/io/json_reader.h"

namespace crewfit {

std::string_view shipped_grasps_text();

namespace {

constexpr double millimetre = 0.001;

/// The file's axes point towards the thumb, out of the palm and along the fingers.
Vec3 read_in_hand(const JsonReader& in) {
  const std::vector<double> values = in.numbers(3);
  return {values[0], -values[1], -values[2]};
}

DigitAction read_action(const JsonReader& in) {
  DigitAction action{in["pad"].boolean(), in["idle"].boolean()};
  std::ranges::transform(in.required("open").numbers(4), action.open.begin(), radians);
  std::ranges::transform(in.required("closed").numbers(4), action.closed.begin(), radians);
  return action;
}

GraspType read_type(const JsonReader& in, const JsonReader& actions) {
  const std::vector<double> sizes = in.required("sizes").numbers(3);
  GraspType type{.name = in.key(),
                 .example = in.required("example").text(),
                 .number = static_cast<int>(in["feix"].number()),
                 .in_cutkosky_taxonomy = in["cutkosky"].boolean(),
                 .is_power = in["power"].boolean(),
                 .opposition = in.required("opposition").choice(opposition_names, Opposition::pad),
                 .form = in.required("form").choice(grasp_form_names, GraspForm::cylinder),
                 .size = sizes[1] * millimetre,
                 .sizes = {sizes[0] * millimetre, sizes[2] * millimetre},
                 .centre = read_in_hand(in.required("centre")) * millimetre,
                 .grows = read_in_hand(in["grows"]),
                 .axis = read_in_hand(in.required("axis")).normalized(),
                 .approach = read_in_hand(in.required("approach")),
                 .fan = radians(in["fan"].number())};
  type.approach = (type.approach - type.axis * type.axis.dot(type.approach)).normalized();
  const std::vector<std::string> names = in.required("digits").texts();
  for (std::size_t i = 0; i < type.digits.size(); ++i) type.digits[i] = read_action(actions.required(names.at(i)));
  return type;
}

Result<std::vector<GraspType>> read_types() {
  const Result<Json> json = parse_json(shipped_grasps_text(), "grasps.json");
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  std::vector<GraspType> types;
  for (const JsonReader& type : in.required("grasps").members()) types.push_back(read_type(type, in["actions"]));
  if (error) return *error;
  return types;
}

}  // namespace

std::span<const GraspType> grasp_types() {
  static const std::vector<GraspType> types = *read_types();
  return types;
}

const GraspType* grasp_named(std::string_view name) {
  const auto found = std::ranges::find(grasp_types(), name, &GraspType::name);
  return found == grasp_types().end() ? nullptr : &*found;
}

std::vector<std::string> grasp_names() {
  std::vector<std::string> names(grasp_types().size());
  std::ranges::transform(grasp_types(), names.begin(), &GraspType::name);
  return names;
}

}  // namespace crewfit
