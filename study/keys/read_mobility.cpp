#include "study/keys/read_mobility.h"

namespace crewfit {
namespace {

constexpr Range allowed_share{0.05, 1.0};

Range read_flexion(const JsonReader& in) {
  const std::vector<double> ends = in.numbers(2);
  if (ends[0] < 0 || ends[0] > ends[1] || ends[1] > 180)
    in.fail("expected the least and the most flexion, from 0 (straight) to 180 degrees");
  return {radians(ends[0]), radians(ends[1])};
}

Joint read_vertebra(const JsonReader& in, Joint fallback) {
  const auto names =
      std::span(joint_names.items).subspan(index_of(Joint::vl5), index_of(Joint::vc7) - index_of(Joint::vl5));
  return Joint::vl5 + in.choice(names, index_of(fallback) - index_of(Joint::vl5));
}

}  // namespace

Mobility read_mobility(const JsonReader& member) {
  const JsonReader ranges = member["ranges"];
  std::vector<std::string> keys(restrictable_names.begin(), restrictable_names.end());
  keys.emplace_back("all");
  ranges.allow_keys(keys);
  Mobility mobility{.all = ranges["all"].number_in(allowed_share, 1.0)};
  for (std::size_t i = 0; i < restrictable_names.size(); ++i) {
    const JsonReader joint = ranges[restrictable_names[i]];
    const bool is_hinge = i < 3 * all_limbs.size() && i % 3 == 1;
    if (is_hinge && joint.is(Json::Kind::array))
      mobility.hinges.items[i / 3] = read_flexion(joint);
    else if (joint)
      mobility.shares[i] = joint.number_in(allowed_share, 1.0);
  }

  const JsonReader spine = member["spine"];
  spine.allow_keys({"initiator", "resistor", "resistance"});
  mobility.spine = {read_vertebra(spine["initiator"], mobility.spine.initiator),
                    read_vertebra(spine["resistor"], mobility.spine.resistor), spine["resistance"].number_in({0, 1})};
  return mobility;
}

}  // namespace crewfit
