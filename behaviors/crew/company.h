#pragma once

#include "behaviors/reach/reach_motion.h"
#include "behaviors/sit/sitting.h"
#include "behaviors/timeline/timeline.h"

namespace crewfit {

struct Load;

/// One person as they will be when all that is planned for them is done.
struct Actor {
  Figure rest;  ///< With hands and feet idle, or on the controls of the working posture.
  Spot spot;    ///< Unless seated.
  std::optional<std::size_t> seat;
  Aims held;
  std::vector<Obstacles::PlacedCapsule> capsules;
  Box bounds;
  std::vector<Box> swept;    ///< For each clip of their track.
  std::vector<Box> stirred;  ///< Likewise, round what the clip moves, takes or leaves.

  PerSide<std::shared_ptr<const Load>> loads;
  std::shared_ptr<const Body> laden;  ///< With capsules round the loads, if there are any.

  PerLimb<std::string> strategies;  ///< Of each limb's last reach.

  Channels laden_arms() const {
    return (loads[Side::left] ? only(Channel::left_arm) : 0) | (loads[Side::right] ? only(Channel::right_arm) : 0);
  }
};

/// The crew while their motions are planned, one at a time. Each motion goes round where the others will come to rest,
/// and starts late enough to miss them on their way there. So no two people ever meet.
class Company {
 public:
  /// `resting` has the starting postures, and `shown` those that the study poses.
  Company(const World& world, const Frame& resting, const Frame& shown, Timeline& timeline);

  const World& world() const { return world_; }
  const Body& bare_body(std::size_t member) const { return *world_.crew[member].body; }
  const Body& body(std::size_t member) const {
    return actors_[member].laden ? *actors_[member].laden : bare_body(member);
  }
  Actor& actor(std::size_t member) { return actors_[member]; }
  const Actor& actor(std::size_t member) const { return actors_[member]; }
  const Track& track(std::size_t member) const { return timeline_.rows[member].track; }
  /// Round all of the scene.
  const Box& bounds() const { return bounds_; }

  /// What is in this region for one member. A seat that rolls is in both of its places while another has it.
  Room room_for(std::size_t member, const Box& region, bool with_people = true) const;
  /// The seat alone, where this figure has it, or else all that is within their reach but the seat.
  Room seat_of(std::size_t member, const Figure& figure, std::size_t seat) const;
  Room room_round(std::size_t member, const Figure& figure, std::optional<std::size_t> seat, bool with_people) const;
  /// What is within reach of this figure, which may press the seat.
  Room room_at(std::size_t member, const Figure& figure, std::optional<std::size_t> seat,
               bool with_people = true) const;
  Stance stance(std::size_t member) const;

  /// As they would stand on this spot.
  Stance stance_at(std::size_t member, const Spot& spot) const;

  Props props(std::size_t member) const { return timeline_.props_at(world_, any_depth, member); }

  /// The trees of these movers and of all that rides them, where the props have them.
  std::vector<Obstacles::PlacedTree> trees_of(std::size_t member, std::span<const std::size_t> movers,
                                              const Props& props) const;

  /// The member at rest in a seat, at the position that it has or rolled back from there.
  Figure seated(std::size_t member, std::size_t seat, bool is_rolled_back = false) const;
  /// How far a target has moved with its seat.
  Vec3 shift_of(std::size_t member, const Control& target) const;

  /// The same with its mover's place.
  Transform place_of(std::size_t member, const Control& target, const Props& props) const;

  /// Whoever will be at rest in the way of this clip.
  std::optional<PartId> first_met(std::size_t member, const Clip& clip) const;

  /// Adds the clips one after another, from the first time at or after `earliest` at which nobody is in their way.
  /// Gives that time.
  double perform(std::size_t member, std::vector<Clip> clips, double earliest);
  /// Adds the clip at its own time, unless somebody is in its way.
  bool overlay(std::size_t member, Clip clip);

  /// What has been planned for one member, to go back to.
  struct Mark {
    std::size_t member = 0;
    std::size_t clips = 0;
    Actor actor;
  };
  Mark mark(std::size_t member) const { return {member, track(member).clips().size(), actors_[member]}; }
  void go_back(const Mark& mark);

  /// Call it when their loads change.
  void park(std::size_t member);

 private:
  Obstacles obstacles_in(std::size_t member, const Box& region, std::optional<std::size_t> but_seat) const;
  Obstacles seat_at(std::size_t seat, const Vec2& position) const;
  std::vector<Obstacles::PlacedCapsule> people_in(std::size_t member, const Box& region) const;
  Vec2 position_of(std::size_t member, std::size_t seat) const;
  Vec3 seat_shift(std::size_t member, std::size_t seat, bool is_rolled_back) const;
  bool is_taken(std::size_t member, std::size_t seat) const;
  Stance stance_in(std::size_t member, const Figure& rest, std::optional<std::size_t> seat) const;
  Box stirred_by(std::size_t member, const Clip& clip) const;
  void add(std::size_t member, Clip clip);
  bool meets_anyone(std::size_t member, std::size_t first_clip) const;
  bool meet(std::size_t member, std::size_t other, Range when) const;

  const World& world_;
  const Frame& resting_;
  Timeline& timeline_;
  std::vector<Actor> actors_;
  std::vector<std::optional<std::size_t>> first_sitters_;  ///< For each seat.
  std::vector<std::vector<std::size_t>> assemblies_of_seat_;
  std::vector<Box> assembly_bounds_;  ///< Over all of a seat's travel.
  Box bounds_;
};

}  // namespace crewfit
