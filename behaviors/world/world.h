#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kinematics/skin/skin.h"
#include "smartobjects/control.h"
#include "smartobjects/seat.h"

namespace crewfit {

struct PlacedSeat {
  std::string name;
  Transform world_from_seat;  ///< At its zero position.
  Seat seat;

  /// How far, in the world, the seat is from there at this position.
  Vec3 shift(const Vec2& position) const { return world_from_seat.rotation * Vec3(position.x(), 0, position.y()); }
};

/// The workplace without its people. Trying another crew rebuilds none of it.
struct Layout {
  Scene scene;
  std::vector<PlacedSeat> seats;
  std::vector<Control> controls;
  /// For each of the scene's assemblies, the seats that it is part of. It moves with a seat only if that is the only
  /// one.
  std::vector<std::vector<std::size_t>> seats_of_assembly;
};

struct Member {
  std::string name;
  std::string description;  ///< "woman, 5th percentile".
  std::shared_ptr<const Body> body;
  std::optional<std::size_t> seat;
  Harness harness = Harness::none;
  std::optional<Vec2> seat_position;  ///< Empty asks for the best.
  Vec3 position = Vec3::Zero();       ///< Where they stand, without a seat.
  double heading = 0.0;
};

/// A compiled study. It is constant, so any number of threads may read it.
struct World {
  std::shared_ptr<const Layout> layout;
  std::vector<Member> crew;

  /// Two people given the same seat or spot are tried in turn, and never meet.
  bool are_alternatives(std::size_t member, std::size_t other) const;

  /// "cabin/Yoke", "floor", "own body", or a crew member's name.
  std::string name_of(PartId part) const;
};

/// A crew member, as a part.
constexpr PartId part_for_member(std::size_t member) { return -10 - static_cast<PartId>(member); }

}  // namespace crewfit
