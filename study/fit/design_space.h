#pragma once

#include "study/fit/changes.h"
#include "study/fit/mounting_surface.h"
#include "study/fit/moved_group.h"

namespace crewfit {

/// A part that limits one of the study's changes.
struct ChangeStop {
  std::size_t change = 0;
  std::string part;
  std::optional<double> amount;  ///< The metres at which it stops. Empty for a surface that has no better place.
};

/// A control that a design leaves standing off the surface that it was on.
struct Boss {
  std::string control;
  double height = 0.0;
};

/// The designs that a study's changes allow, and that can be built.
class DesignSpace {
 public:
  /// The parts that the same changes move, or a site with no part.
  struct RigidGroup {
    std::vector<std::size_t> changes;
    Remedy members;
    MovedGroup shape;

    Vec3 shift_in(const Design& design) const;
    bool is_moved_by(std::size_t change) const { return std::ranges::count(changes, change) > 0; }
  };

  /// Finds the values of each change for which there is room, with the others as they stand.
  static Result<DesignSpace> of(const Study& study, const World& world, std::size_t member, Assets& assets);

  const std::vector<Remedy>& remedies() const { return remedies_; }
  const std::vector<RigidGroup>& groups() const { return groups_; }
  const std::vector<ChangeStop>& stops() const { return stops_; }

  /// Drops the places on a surface that hide a control which must be seen, from all but the `tail` of the trial's short
  /// or tall people. That may include the place where it stands. A control that no place shows keeps them all.
  void keep_in_sight(const FitTrial& trial, std::span<const Participant> people, double tail);
  /// The design as it stands, but with any control that has lost its place at the nearest other.
  Design cheapest() const;

  /// Whether what one change moves crosses nothing, and keeps its spacing, with all the design's changes made.
  bool is_buildable(const Design& design, std::size_t changed) const;
  bool is_buildable(const Design& design) const;

  /// `after` is the design's layout.
  std::vector<Boss> bosses(const Design& design, const Layout& after) const;
  /// The fittings of moved parts that the design does not move.
  std::vector<std::string> left_behind(const Design& design) const;

 private:
  /// Two groups that must keep a gap. Their boxes are in the axes of the surface that the first moves on.
  struct SpacedPair {
    std::size_t change = 0;
    std::array<std::size_t, 2> groups{};
    std::array<std::vector<Box>, 2> boxes;
  };

  Status find_surfaces(const Study& study, const World& world, std::size_t member);
  void find_groups();
  void find_spaced_pairs();
  void add_moves(std::size_t change);
  Status add_travel(const Study& study, std::size_t change, Assets& assets);
  bool is_fixed(PartId part) const { return !movable_.contains(part); }
  bool keeps_spacing(const SpacedPair& pair, const Design& design) const;
  bool has_room(const RigidGroup& group, const Design& design) const;
  double boss_height(const Design& design, const Layout& after, std::size_t site) const;
  void keep_in_sight_of(const Stance& stance, const Control& seen);

  std::shared_ptr<const Layout> layout_;
  std::vector<ChangeSpec> changes_;
  std::vector<Remedy> remedies_;
  std::vector<std::optional<MountingSurface>> surfaces_;  ///< For each change that is `on` or `off` one.
  std::set<PartId> movable_;
  std::vector<RigidGroup> groups_;
  std::vector<SpacedPair> pairs_;
  std::vector<ChangeStop> stops_;
};

}  // namespace crewfit
