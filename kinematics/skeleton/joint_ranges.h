#pragma once

#include <array>

#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/skeleton/joints.h"
#include "kinematics/skeleton/swing_twist_limit.h"

namespace crewfit {

enum class Section : std::uint8_t { lumbar, thoracic, neck };
constexpr std::array<Section, 3> all_sections{Section::lumbar, Section::thoracic, Section::neck};

template <typename T>
using PerSection = EnumArray<Section, T, 3>;

constexpr PerSection<Joint> first_vertebra{{Joint::vl5, Joint::vt12, Joint::vc7}};
constexpr PerSection<std::size_t> vertebra_count{{5, 12, 8}};

/// The limits of one section of the spine, which is driven as a whole and shares the motion among its vertebrae. Its
/// three angles are about x (bending to the right), y (flexion) and z (twisting to the left).
struct SectionRange {
  std::array<Range, 3> angles;
  std::array<Vec3, 12> shares;  ///< Each vertebra's share of the angles, from the bottom up. Each axis sums to 1.
};

struct LimbRange {
  SwingTwistLimit root;
  Range hinge;
  SwingTwistLimit end;
};

/// A digit's spread, then its flexion at each joint from the base outwards.
using DigitRange = std::array<Range, 4>;

struct GirdleRange {
  Range protraction;
  Range elevation;
};

/// The hamstrings cross both hip and knee, so the straighter the knee, the less the hip can flex.
struct HamstringLimit {
  double straight_leg_raise = 0.0;
  double per_knee_flexion = 0.0;  ///< Radians of hip flexion gained per radian of knee flexion.

  /// The radians by which hip flexion exceeds the limit; negative within it.
  double excess(const Quat& hip, double knee) const {
    const Vec3 thigh = hip * bone_axis();
    return std::atan2(thigh.x(), -thigh.z()) - straight_leg_raise - per_knee_flexion * knee;
  }
};

/// One person's ranges of motion, in radians.
struct JointRanges {
  PerLimb<LimbRange> limbs;
  PerSide<GirdleRange> girdles;
  PerSection<SectionRange> spine;
  DigitRange finger;
  DigitRange thumb;
  Range toes;
  double eye = 0.0;  ///< The half-angle of the cone about straight ahead.
  HamstringLimit hamstrings;
};

/// The eyes turn alone through this share of their range; the head does the rest.
constexpr double comfortable_eye_share = 0.55;

/// The ranges in data/body/joint_ranges.json.
const JointRanges& default_joint_ranges(Sex sex);

}  // namespace crewfit
