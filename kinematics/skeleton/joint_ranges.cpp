#include "kinematics/skeleton/joint_ranges.h"

#include "core/io/json_reader.h"

namespace crewfit {

std::string_view shipped_joint_ranges_text();

namespace {

Range read_range(const JsonReader& in) {
  if (in.is(Json::Kind::number)) return {-radians(in.number()), radians(in.number())};
  const std::vector<double> ends = in.numbers(2);
  return {radians(ends[0]), radians(ends[1])};
}

Vec3 read_direction(const JsonReader& in) {
  const std::vector<double> angles = in.numbers(2);
  return swing_direction(radians(angles[0]), radians(angles[1]));
}

SwingTwistLimit read_ball(const JsonReader& in, bool twist_first) {
  std::vector<Vec3> corners;
  for (const JsonReader& corner : in.required("swing").elements()) corners.push_back(read_direction(corner));
  const std::vector<double> ease = in["inward_ease"].numbers(3);
  return {read_direction(in.required("centre")), corners, read_range(in.required("twist")), twist_first,
          Vec3(ease[0], ease[1], ease[2]) * radians(1)};
}

SectionRange read_section(const JsonReader& in, std::size_t vertebrae) {
  constexpr std::array<std::string_view, 3> axes{"side", "flexion", "twist"};
  SectionRange section;
  section.shares.fill(Vec3::Zero());
  Vec3 total = Vec3::Zero();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    section.angles[axis] = read_range(in.required(axes[axis]));
    const std::vector<double> shares = in["shares"].required(axes[axis]).numbers(vertebrae);
    for (std::size_t i = 0; i < vertebrae; ++i) section.shares[i][static_cast<Eigen::Index>(axis)] = shares[i];
  }
  for (const Vec3& share : section.shares) total += share;
  for (Vec3& share : section.shares) share = share.cwiseQuotient(total);
  return section;
}

DigitRange read_digit(const JsonReader& in) {
  return {read_range(in.required("spread")), read_range(in.required("base")), read_range(in.required("middle")),
          read_range(in.required("tip"))};
}

HamstringLimit read_hamstrings(const JsonReader& in) {
  const double raise = radians(in.required("straight_leg_raise").number());
  return {raise, (pi / 2 - raise) / (pi - radians(in.required("popliteal_angle").number()))};
}

Result<JointRanges> read_ranges(Sex sex) {
  const Result<Json> json = parse_json(shipped_joint_ranges_text(), "joint_ranges.json");
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  const std::string_view own_sex = sex_names[index_of(sex)];
  const LimbRange arm{read_ball(in["shoulder"], false), read_range(in["elbow"].required(own_sex)),
                      read_ball(in["wrist"], true)};
  const LimbRange leg{read_ball(in["hip"], false), read_range(in["knee"].required(own_sex)),
                      read_ball(in["ankle"], true)};
  const auto on_the_right = [](const LimbRange& left) {
    return LimbRange{left.root.for_other_side(), left.hinge, left.end.for_other_side()};
  };
  const GirdleRange girdle{read_range(in["girdle"].required("protraction")),
                           read_range(in["girdle"].required("elevation"))};
  const JointRanges ranges{.limbs = {{arm, on_the_right(arm), leg, on_the_right(leg)}},
                           .girdles = {{girdle, girdle}},
                           .spine = {{read_section(in["lumbar"], vertebra_count[Section::lumbar]),
                                      read_section(in["thoracic"], vertebra_count[Section::thoracic]),
                                      read_section(in["neck"], vertebra_count[Section::neck])}},
                           .finger = read_digit(in["finger"]),
                           .thumb = read_digit(in["thumb"]),
                           .toes = read_range(in.required("toes")),
                           .eye = radians(in.required("eye").number()),
                           .hamstrings = read_hamstrings(in["hamstrings"].required(own_sex))};
  if (error) return *error;
  return ranges;
}

}  // namespace

const JointRanges& default_joint_ranges(Sex sex) {
  static const EnumArray<Sex, JointRanges, 2> ranges{{*read_ranges(Sex::female), *read_ranges(Sex::male)}};
  return ranges[sex];
}

}  // namespace crewfit
