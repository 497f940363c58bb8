#include "behaviors/reason/placings.h"

namespace crewfit {

namespace {

using Shape = GraspSite::Shape;

struct Direction {
  Vec3 knuckles;
  Vec3 approach;
  bool is_end_on = false;
};

std::vector<Direction> sides_of(const GraspSite& site, const Vec3& down) {
  if (site.shape == Shape::rim) return {{site.axis, -Vec3::UnitZ()}};
  std::vector<Direction> sides;
  const auto add = [&](const Vec3& approach) {
    if (std::ranges::none_of(sides, [&](const Direction& old) { return old.approach.dot(approach) > 0.97; }))
      sides.push_back({site.axis, approach});
  };
  if (std::abs(down.dot(site.axis)) < 0.8) add((down - site.axis * site.axis.dot(down)).normalized());
  for (int i = 0; i < 8; ++i) add(from_rotation_vector(site.axis * (pi * i / 4)) * site.across);
  for (int i = 0; i < 8 && site.shape == Shape::lump; ++i)
    sides.push_back(
        {from_rotation_vector(site.axis * (pi * i / 4)) * site.across, site.axis * (i < 4 ? 1.0 : -1.0), true});
  return sides;
}

bool suits(const GraspType& type, const Solid& solid, const GraspSite& site, const Direction& side,
           const CrossSection& section, double scale) {
  const bool wraps = !type.digits[0].is_pad && type.opposition != Opposition::side;
  const double size =
      wraps && type.form == GraspForm::cylinder ? std::max(section.width, 0.8 * section.depth.width()) : section.width;
  if (!type.sizes.contains(size / scale)) return false;
  const bool is_compact = site.shape == Shape::lump && solid.sizes[0] < 1.6 * section.width;
  // A ball fills just over half of its box.
  const bool is_ball =
      solid.sizes[0] < 1.2 * solid.sizes[2] && Range{0.45, 0.6}.contains(solid.volume / solid.sizes.prod());
  switch (type.form) {
    case GraspForm::cylinder:
      return !wraps || (!side.is_end_on && site.shape != Shape::rim && !is_ball);
    case GraspForm::sphere:
      return is_compact && (!wraps || solid.sizes[0] < 1.25 * solid.sizes[2]);
    case GraspForm::disk:
      return side.is_end_on;
    case GraspForm::plate:
      break;
  }
  return true;
}

/// The free distance to the surroundings in this direction, up to `most`.
double room_towards(const Touchable& touchable, const Vec3& from, const Vec3& direction, double most) {
  const Penetration found = touchable.around.deepest({{from, from + direction * most}, 0.0005}, touchable.passed_over);
  if (found.depth <= 0) return most;
  return std::min(direction.dot(found.point - from), most - 1e-6);
}

/// Slides the hand up the object if it would hit the table, and sets whether the fingers have room.
void make_room(const Touchable& touchable, double scale, Way& way) {
  Placing& placing = way.placing;
  const double half_hand = 0.058 * scale;
  for (const double sign : {-1.0, 1.0}) {
    const Vec3 beside = placing.centre - placing.approach * (placing.near + 0.01);
    if (placing.type->form != GraspForm::cylinder || placing.axis.z() * sign > -0.7) continue;
    placing.centre -=
        placing.axis * (sign * (half_hand - room_towards(touchable, beside, placing.axis * sign, half_hand)));
  }
  const Vec3 across = placing.approach.cross(placing.axis);
  if (placing.type->digits[0].is_pad) {
    // No fingertip goes between a thing and what it lies on.
    const double needed = placing.width / 2 + 0.008 * scale;
    const Vec3 under = across.z() < 0 ? across : Vec3(-across);
    way.has_room = under.z() > -0.9 || room_towards(touchable, placing.centre, under, needed) == needed;
    return;
  }
  const double needed = placing.width / 2 + 0.017 * scale;
  for (const Vec3& direction : {placing.approach, across, Vec3(-across)})
    way.has_room &= room_towards(touchable, placing.centre, direction, needed) == needed;
}

/// Adds oblique variants. A shaft need not lie square to the fingers, and that reduces wrist deviation.
void add_skewed(const Body& body, const Way& square, std::vector<Way>& ways) {
  const Placing& placing = square.placing;
  const auto add = [&](const Vec3& about, double angle) {
    for (const double sign : {-1.0, 1.0}) {
      Way& way = ways.emplace_back(square);
      const Quat turn = from_rotation_vector(about * (sign * radians(angle)));
      way.placing.axis = turn * placing.axis;
      way.placing.approach = turn * placing.approach;
      way.placing.shaft = placing.axis;
      way.cost += 0.012 * angle;
    }
  };
  if (!placing.type->digits[0].is_pad) {
    const Vec3 palm = expected_wrist(body, placing).rotation * Vec3::UnitY();
    add(palm, 20);
    if (placing.width > 0.05) add(palm, 11);
  } else if (std::abs(placing.axis.z()) > 0.7) {
    for (const double angle : {20.0, 40.0}) add(placing.approach.cross(placing.axis), angle);
  } else {
    add(placing.approach, 25);
  }
}

}  // namespace

std::vector<Way> ways_to_grasp(const Body& body, Side side, const Graspable& object, const GraspSite& site,
                               std::span<const GraspType* const> grasps, double& least_width) {
  const double scale = body.dimensions["handlength"] / nominal_hand_length;
  const Quat& turn = object.place.rotation;
  std::vector<Way> ways;
  for (const Direction& from : sides_of(site, turn.conjugate() * -Vec3::UnitZ())) {
    const CrossSection section = section_at(object.solid, site, from.knuckles, from.approach);
    // End on, the hand takes the near end.
    const double near =
        from.is_end_on ? std::min(-section.depth.low, std::max(0.012, 0.4 * section.width)) : -section.depth.low;
    const Vec3 centre = object.place * Vec3(section.centre + from.approach * (section.depth.low + near));
    if (room_towards(object.touchable, centre, turn * -from.approach, near + 0.06) < near + 0.06) continue;
    least_width = std::min(least_width, section.width);
    const double slant = std::abs(std::sin(
        2 * std::acos(std::min(1.0, std::abs(site.across.dot(from.is_end_on ? from.knuckles : from.approach))))));
    int rank = 0;
    for (const GraspType* const type : grasps) {
      if (rank == 3 || !suits(*type, object.solid, site, from, section, scale)) continue;
      for (const double sign : {1.0, -1.0}) {
        Way way{
            {type, side, centre, turn * from.knuckles * sign, turn * from.approach, section.width, near},
            0.45 * rank + 0.25 * slant + 4 * section.width / scale + 0.6 * std::max(0.0, (turn * from.approach).z())};
        make_room(object.touchable, scale, way);
        ways.push_back(way);
        if (type->form == GraspForm::cylinder && !from.is_end_on) add_skewed(body, way, ways);
      }
      ++rank;
    }
  }
  return ways;
}

double widest_span(const Body& body, std::span<const GraspType* const> grasps) {
  double widest = 0.0;
  for (const GraspType* const type : grasps) widest = std::max(widest, type->sizes.high);
  return widest * body.dimensions["handlength"] / nominal_hand_length;
}

std::shared_ptr<Touch> touch_for(const Body& body, const Placing& placing, const std::string& site) {
  return std::make_shared<Touch>(Touch{.limb = arm_on(placing.side),
                                       .site = site,
                                       .aim = aim_of({expected_wrist(body, placing)}),
                                       .approach = placing.approach,
                                       .placing = placing});
}

const std::optional<Discrepancy>& close_touch(const Body& body, const Touchable& touchable,
                                              const std::shared_ptr<Touch>& touch) {
  if (touch->grasp || touch->fault || !touch->placing) return touch->fault;
  Grasp grasp = close_hand(body, *touch->placing, touchable);
  const GraspType& type = *touch->placing->type;
  const auto acting = static_cast<std::size_t>(std::ranges::count(type.digits, false, &DigitAction::is_idle));
  const bool is_wrap_blocked =
      type.opposition == Opposition::palm && grasp.in_the_way != no_part && grasp.digits_missing > 0;
  if (grasp.states.empty() || is_wrap_blocked || grasp.digits_missing > (acting - 1) / 3) {
    touch->fault = {way_of({touch}),
                    {grasp.in_the_way == no_part ? Trouble::no_grasp : Trouble::blocked, grasp.in_the_way}};
    if (grasp.in_the_way != no_part) touch->fault->hindrance.bone = end_joint(touch->limb);
    return touch->fault;
  }
  touch->aim = aim_of(grasp.closed());
  touch->grasp = std::move(grasp);
  return touch->fault;
}

Touchable touchable_near(const Performer& performer, const Vec3& point, Obstacles object,
                         const std::vector<PartId>& parts) {
  const Box region =
      grown(Box(point), 0.4 + (object.trees.empty() ? 0.0 : object.trees.front().bounds.diagonal().norm()));
  Room room = performer.company().room_for(performer.member(), region);
  Touchable touchable{std::move(object), std::move(room.scene)};
  for (const Obstacles::PlacedTree& own : touchable.object.trees)
    std::erase_if(touchable.around.trees, [&](const Obstacles::PlacedTree& placed) { return placed.tree == own.tree; });
  std::ranges::copy_if(room.people, std::back_inserter(touchable.around.capsules),
                       [&](const Obstacles::PlacedCapsule& other) { return region.contains(other.capsule.axis.from); });
  for (const PartId part : parts) touchable.passed_over.push_back({part, any_depth});
  return touchable;
}

}  // namespace crewfit
