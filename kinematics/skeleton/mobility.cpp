#include "kinematics/skeleton/mobility.h"

namespace crewfit {
namespace {

Range scaled(const Range& range, double share) { return {range.low * share, range.high * share}; }

double participation(const SpineStyle& style, Joint vertebra) {
  const auto [lowest, highest] = std::minmax(style.initiator, style.resistor);
  if (vertebra < lowest || vertebra > highest) return 0.0;
  if (lowest == highest) return 1 - style.resistance;
  const auto level = [](Joint joint) { return static_cast<double>(index_of(joint)); };
  return 1 - style.resistance * (level(vertebra) - level(style.initiator)) /
                 (level(style.resistor) - level(style.initiator));
}

/// The motion that a vertebra withholds is lost from its section's range; its neighbours do not make it up.
void apply_style(const SpineStyle& style, Section section, SectionRange& range) {
  Vec3 left = Vec3::Zero();
  for (std::size_t i = 0; i < vertebra_count[section]; ++i)
    left += range.shares[i] *= participation(style, first_vertebra[section] + i);
  for (Vec3& share : range.shares) share = share.cwiseQuotient(left.cwiseMax(1e-12));
  for (std::size_t axis = 0; axis < 3; ++axis)
    range.angles[axis] = scaled(range.angles[axis], left[static_cast<Eigen::Index>(axis)]);
}

}  // namespace

JointRanges restricted(JointRanges ranges, const Mobility& mobility) {
  if (mobility == Mobility{}) return ranges;
  std::size_t next = 0;
  const auto next_share = [&] { return mobility.shares[next++].value_or(mobility.all); };
  for (const LimbId id : all_limbs) {
    LimbRange& limb = ranges.limbs[id];
    limb.root = limb.root.narrowed(next_share());
    const Range hinge = mobility.hinges[id].value_or(scaled(limb.hinge, next_share()));
    limb.hinge = {limb.hinge.clamp(hinge.low), limb.hinge.clamp(hinge.high)};
    limb.end = limb.end.narrowed(next_share());
  }
  for (const Section section : all_sections) {
    const double share = next_share();
    for (Range& range : ranges.spine[section].angles) range = scaled(range, share);
    if (section != Section::neck) apply_style(mobility.spine, section, ranges.spine[section]);
  }
  for (GirdleRange& girdle : ranges.girdles) {
    const double share = next_share();
    girdle = {scaled(girdle.protraction, share), scaled(girdle.elevation, share)};
  }
  return ranges;
}

}  // namespace crewfit
