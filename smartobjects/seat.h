#pragma once

#include "core/geometry/transform.h"
#include "kinematics/skeleton/joints.h"

namespace crewfit {

/// A seat's geometry and adjustment range, in its object's frame, in metres and radians. It faces +x.
struct Seat {
  Vec3 sit_point = Vec3::Zero();    ///< Seat reference point: where pan meets back, on the midline.
  Vec3 knee_point = Vec3::UnitX();  ///< The pan's front edge, on the midline.
  double back_angle = 0.0;          ///< From vertical, leaning back.
  Range travel_x;
  Range travel_z;
  bool has_backrest = true;
  double rolls_back = 0.0;  ///< How far back it stands while empty; the occupant rolls it in.
  /// Optional support points for the left hand. The right hand's are their mirror images.
  std::optional<Vec3> brace_point;    ///< On the seat's arm, while sitting down and getting up.
  std::optional<Vec3> armrest_point;  ///< At rest.
  std::optional<Vec3> console_point;  ///< At rest, if there is a surface there.

  double rail_angle = 0.0;   ///< Rise of the fore-and-aft track towards the front.
  double compression = 0.0;  ///< Cushion deflection under a person of `reference_mass` kilograms.

  Vec3 on_side(const Vec3& left, Side side) const {
    return side == Side::left ? left : Vec3(left.x(), 2 * sit_point.y() - left.y(), left.z());
  }

  Vec3 pan_direction() const;
  Vec3 pan_normal() const;
  Vec3 back_direction() const;
  Vec3 back_normal() const;

  /// Converts a seat position to a translation in the seat's frame.
  Vec3 shift(const Vec2& position) const;

  /// Cushion deflection for this body mass. Pressure on the pan goes as the cube root of the mass (an estimate).
  double sinkage(double kilograms) const;

  /// An upper bound on the seat's distance from its zero position.
  double furthest_shift() const {
    return std::max(-travel_x.low, travel_x.high) + std::max(-travel_z.low, travel_z.high) + rolls_back;
  }

  /// The nearest position within the travel. A position is (dx, dz).
  Vec2 within_travel(const Vec2& position) const;

  bool operator==(const Seat&) const = default;
};

constexpr double reference_mass = 77.0;

/// The offset from the seat reference point to the SAE manikin's H-point, for this seat's pan and back angles.
Vec3 h_point_offset(const Seat& seat);

/// The most adjusters, such as pedals or a steering column, that one seat may have.
constexpr std::size_t adjuster_limit = 3;

/// How the occupant chooses a seat position within the travel.
struct SeatChoice {
  enum class Method : std::uint8_t { best, lowest, eye_point, preferred };
  /// The driver's reference points of SAE J1100, in world coordinates.
  struct Driver {
    Vec3 ball_of_foot = Vec3::Zero();
    Vec3 heel = Vec3::Zero();
    Vec3 wheel = Vec3::Zero();

    bool operator==(const Driver&) const = default;
  };

  Method method = Method::best;
  Vec3 eye_point = Vec3::Zero();
  Driver driver;
  std::optional<Vec3> adjustments;  ///< Adjuster positions; if empty, the best are searched for.
  double eye_tolerance = 0.01;      ///< Allowed distance of the eyes from `eye_point`.

  bool operator==(const SeatChoice&) const = default;
};
constexpr std::array<std::string_view, 4> seat_method_names{"best", "lowest", "eye_point", "preferred"};

/// Relaxed sitting, or the erect posture of anthropometric measurement.
enum class SittingPosture : std::uint8_t { natural, erect };
constexpr std::array<std::string_view, 2> sitting_names{"natural", "erect"};

enum class Harness : std::uint8_t { locked, unlocked, none };
constexpr std::array<std::string_view, 3> harness_names{"locked", "unlocked", "none"};

}  // namespace crewfit
