#pragma once

#include <span>
#include <string>
#include <vector>

#include "kinematics/skeleton/posture.h"

namespace crewfit {

/// Which surfaces of the hand press against each other (Iberall et al. 1986). A hook or a flat hand has none.
enum class Opposition : std::uint8_t { pad, palm, side, none };
constexpr std::array<std::string_view, 4> opposition_names{"pad", "palm", "side", "none"};

/// The shape of object that a grasp suits.
enum class GraspForm : std::uint8_t { cylinder, sphere, disk, plate };
constexpr std::array<std::string_view, 4> grasp_form_names{"cylinder", "sphere", "disk", "plate"};

/// How one digit closes. It stops at first contact.
struct DigitAction {
  bool is_pad = false;   ///< The tip moves straight along the opposition axis, and not joint by joint.
  bool is_idle = false;  ///< The digit only keeps out of the way.
  DigitAngles open{};
  DigitAngles closed{};
};

/// Lengths in a grasp are for a hand this long, and scale with the person's.
constexpr double nominal_hand_length = 0.19;

/// One grasp of the taxonomy: the shape of the hand, and where the object lies in it.
struct GraspType {
  std::string name;
  std::string example;  ///< An everyday object that is held this way.
  int number = 0;       ///< Its number in Feix et al. 2016, or 0.
  bool in_cutkosky_taxonomy = false;
  bool is_power = false;
  Opposition opposition = Opposition::pad;
  GraspForm form = GraspForm::cylinder;
  double size = 0.0;  ///< The object's width along the opposition axis.
  Range sizes;

  // The object's placement, in the left wrist's frame.
  Vec3 centre = Vec3::Zero();
  Vec3 grows = Vec3::Zero();  ///< The centre's displacement per metre of extra radius.
  Vec3 axis = Vec3::UnitX();  ///< Out of the thumb's side of the hand.
  Vec3 approach = -Vec3::UnitY();

  double fan = 0.0;  ///< The angle between neighbouring fingers.
  std::array<DigitAction, 5> digits;
};

/// The grasps in data/body/grasps.json.
std::span<const GraspType> grasp_types();

/// Null if no grasp has that name.
const GraspType* grasp_named(std::string_view name);

std::vector<std::string> grasp_names();

}  // namespace crewfit
