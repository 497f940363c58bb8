#include "kinematics/collision/body_collision.h"

#include <utility>

namespace crewfit {
namespace {

/// The scene is queried again when a capsule's gap bound falls below this, in metres.
constexpr double near_scene = 0.008;
/// A link with this many capsules is first tested as one bounding capsule.
constexpr std::size_t least_grouped = 4;

Capsule between(const Capsule& from, const Capsule& to, double share) {
  return {{mix(from.axis.from, to.axis.from, share), mix(from.axis.to, to.axis.to, share)},
          std::max(from.radius, to.radius)};
}

/// The margin by which `outer` encloses the capsule.
double depth_within(const Capsule& capsule, const Capsule& outer) {
  const auto off_axis = [&](const Vec3& end) { return (nearest_point(outer.axis, end) - end).squaredNorm(); };
  return outer.radius - capsule.radius - std::sqrt(std::max(off_axis(capsule.axis.from), off_axis(capsule.axis.to)));
}

EIGEN_STRONG_INLINE bool are_within(const Box& one, const Box& other, double distance) {
  return ((one.min() - other.max()).cwiseMax(other.min() - one.max()).cwiseMax(0.0)).squaredNorm() <=
         distance * distance;
}

}  // namespace

BodyCollision::BodyCollision(const Body& body, const Surroundings* surroundings, const Pose& start,
                             const PerLimb<LimbUse>& uses)
    : body_(body), surroundings_(surroundings), start_(start) {
  const std::vector<BodyCapsule>& all = body.capsules.all;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Channel channel = channel_of(all[i].bone);
    const BodyLink link = link_of(all[i]);
    const LimbUse use = channel < Channel::trunk ? uses[static_cast<LimbId>(channel)] : LimbUse{};
    if (i == 0 || link != link_of(all[i - 1])) {
      const bool is_distal = link == BodyLink::forearm || link == BodyLink::hand || link >= BodyLink::shin;
      groups_[group_count_++] = {shape_count_,  shape_count_,
                                 only(channel), use.is_working && is_distal,
                                 use.may_press, link == BodyLink::foot && use.is_stood_on && !use.is_working};
    }
    add_shape(i, use);
    if (link == BodyLink::hand && use.grip == Grip::hand &&
        i + 1 == body.capsules.ends[static_cast<LimbId>(channel)].end)
      add_grip_probe(side_of(static_cast<LimbId>(channel)), use);
    groups_[group_count_ - 1].end = shape_count_;
  }
  for (std::size_t one = 0; one < group_count_; ++one)
    for (std::size_t other = 0; other < one; ++other) add_pair(one, other, uses);
}

void BodyCollision::add_pair(std::size_t one, std::size_t other, const PerLimb<LimbUse>& uses) {
  const BodyCapsule& first = *shapes_[groups_[one].first].own;
  const BodyCapsule& second = *shapes_[groups_[other].first].own;
  const std::optional<double> allowed = allowed_with_loads(body_, uses, first, second);
  if (!allowed) return;
  const double pressing = groups_[one].may_press || groups_[other].may_press ? allowed_pressing(first, second) : 0.0;
  // Each shape of the first link is paired with the nearest of the second, so the link with more shapes goes first.
  if (groups_[one].end - groups_[one].first < groups_[other].end - groups_[other].first) std::swap(one, other);
  // Compression is measured from the skin. The trunk's capsules have the lowest indices, so they are always `second`.
  const double skin = pressing > 0 && channel_of(second.bone) == Channel::trunk ? second.skin_outside : 0.0;
  pairs_[pair_count_++] = {static_cast<std::uint8_t>(one), static_cast<std::uint8_t>(other),
                           groups_[one].must_be_clear || groups_[other].must_be_clear, *allowed + pressing,
                           pressing + skin};
}

void BodyCollision::add_shape(std::size_t index, const LimbUse& use) {
  const BodyCapsule& own = body_.capsules.all[index];
  const BodyLink link = link_of(own);
  Shape& shape = shapes_[shape_count_++];
  shape.own = &own;
  shape.local = tested_capsule(own, use);
  shape.allowed = surroundings_ ? allowed_for(*surroundings_, index, own, use) : std::span<const AllowedCollision>();
  shape.into_floor = allowed_depth_in(shape.allowed, floor_part);
  shape.is_intended = link == BodyLink::foot || (use.is_working && touches_control(own, use));
}

/// Adds a thin rod from the palm to the axis of the fist. Without it, a fist could close round a small cover and count
/// as holding what is inside.
void BodyCollision::add_grip_probe(Side side, const LimbUse& use) {
  const BodyCapsule& palm = body_.capsules.of(body_.capsules.ends[arm_on(side)])[1];
  const Vec3 axis = body_.effector(Grip::hand, side);
  add_shape(body_.capsules.ends[arm_on(side)].first + 1, use);
  shapes_[shape_count_ - 1].local = {{nearest_point(palm.local.axis, axis), axis}, 0.004};
}

void BodyCollision::place_shapes(const Pose& pose, Placement& placement) const {
  for (std::size_t g = 0; g < group_count_; ++g) {
    Box& bounds = placement.bounds[g];
    bounds.setEmpty();
    for (std::size_t i = groups_[g].first; i < groups_[g].end; ++i) {
      placement.capsules[i] = pose[shapes_[i].own->bone] * shapes_[i].local;
      bounds.extend(bounds_of(placement.capsules[i]));
    }
  }
}

double BodyCollision::floor_gap(const Shape& shape, const Capsule& capsule) const {
  const std::optional<double>& floor = surroundings_->hard().floor;
  if (!floor) return any_depth;
  return std::min(capsule.axis.from.z(), capsule.axis.to.z()) - capsule.radius - *floor + shape.into_floor;
}

/// Returns the capsule's gap to the scene, and caches the nearest face of the scene and of the seat.
double BodyCollision::query_scene(Shape& shape, const Capsule& capsule) const {
  // Cached faces give an upper bound for the search.
  double gap = range;
  for (const Face& face : std::span(shape.faces).first(shape.face_count))
    gap = std::min(gap, std::sqrt(nearest_points(capsule.axis, face.triangle).squared_distance()) - face.reach);
  for (const bool is_seat : {true, false}) {
    const double within = gap - 1e-5;
    const Penetration found = is_seat
                                  ? surroundings_->against_seat(capsule, seat_give(*shape.own), shape.allowed, within)
                                  : surroundings_->against_hard(capsule, shape.allowed, within);
    if (found.part == no_part) continue;
    gap = -found.depth;
    if (!found.face) continue;
    const std::span<Face> faces = std::span(shape.faces).first(shape.face_count);
    const Triangle& triangle = *found.face;
    Face& slot = shape.face_count < shape.faces.size() ? shape.faces[shape.face_count++]
                                                       : *std::ranges::max_element(faces, {}, &Face::gap);
    // The lowest possible gap protects this face from eviction until the contacts are next listed.
    slot = {triangle, std::sqrt(nearest_points(capsule.axis, triangle).squared_distance()) + found.depth, found.part,
            -any_depth};
  }
  return gap;
}

Capsule BodyCollision::link_capsule(const Group& group, const Placement& placement) {
  return bounding_capsule(std::span(placement.capsules).subspan(group.first, group.end - group.first));
}

/// The gap of a link's bounding capsule. In open space this one query replaces those of its shapes.
double BodyCollision::bounding_gap(const Capsule& round) const {
  constexpr double far = 0.06;
  const double seat = -surroundings_->against_seat(round, 0.0, {}, far).depth;
  return -surroundings_->against_hard(round, {}, seat).depth;
}

void BodyCollision::place(const Pose& pose, Channels tested) {
  place_shapes(pose, placements_[now_]);
  for (Shape& shape : std::span(shapes_).first(shape_count_)) {
    shape.face_count = 0;
    shape.gap_bound = any_depth;
  }
  tested_ = 0;
  test(tested);
}

void BodyCollision::test(Channels more) {
  const Placement& now = placements_[now_];
  for (const Group& group : std::span(groups_).first(group_count_)) {
    if (surroundings_ == nullptr || group.is_planted || (group.channel & more & ~tested_) == 0) continue;
    const double gap_bound = group.end - group.first >= least_grouped ? bounding_gap(link_capsule(group, now)) : 0.0;
    for (std::size_t i = group.first; i < group.end; ++i)
      shapes_[i].gap_bound = gap_bound >= near_scene ? gap_bound : query_scene(shapes_[i], now.capsules[i]);
  }
  tested_ |= more;
  list_contacts();
}

/// Conservative advancement over the `unproven` share of the motion. Samples are so close that a corner slipping
/// between two enters the capsule by at most 3 mm. `gap_bound` is a lower bound on the gap at the end.
bool BodyCollision::sweep(Shape& shape, const Capsule& from, const Capsule& to, Range unproven, double tolerance,
                          double& gap_bound) const {
  const double travel = travel_between(from, to);
  gap_bound = std::max(shape.gap_bound - travel, gap_bound);
  if (travel == 0) return true;
  const double deepest = std::min(-tolerance, shape.gap_bound - 0.0005);
  if (gap_bound < near_scene) gap_bound = query_scene(shape, to);
  const double spacing = std::min(1.2 * to.radius, std::sqrt(0.024 * to.radius));
  const double last = std::min(travel - std::max(gap_bound, 0.0), unproven.high * travel);
  for (double gone = std::max(shape.gap_bound, unproven.low * travel) + spacing; gone < last;) {
    const double gap = query_scene(shape, between(from, to, gone / travel));
    if (gap < deepest) return false;
    gone += std::max(gap, 0.0) + spacing;
  }
  return gap_bound >= deepest;
}

bool BodyCollision::sweep_group(const Group& group, const Placement& next, double tolerance,
                                std::span<double> gap_bound) {
  const Placement& now = placements_[now_];
  double travel = 0.0;
  double least_bound = any_depth;
  for (std::size_t i = group.first; i < group.end; ++i) {
    travel = std::max(travel, travel_between(now.capsules[i], next.capsules[i]));
    least_bound = std::min(least_bound, shapes_[i].gap_bound);
  }

  // Advance the link's bounding capsule backwards from the end for as long as it is clear, to shrink `unproven`.
  Range unproven{0.0, 1.0};
  std::ranges::fill(gap_bound.subspan(group.first, group.end - group.first), -any_depth);
  if (travel > 0 && least_bound - travel < near_scene && group.end - group.first >= least_grouped) {
    const Capsule from = link_capsule(group, now);
    const Capsule to = link_capsule(group, next);
    double gap = bounding_gap(to);
    for (std::size_t i = group.first; i < group.end; ++i) gap_bound[i] = gap + depth_within(next.capsules[i], to);
    unproven.low = std::max(least_bound, 0.0) / travel;
    while (gap > near_scene) {
      unproven.high -= gap / travel;
      if (unproven.high <= unproven.low) break;
      gap = bounding_gap(between(from, to, unproven.high));
    }
  }
  bool is_free = true;
  for (std::size_t i = group.first; i < group.end; ++i)
    is_free &= sweep(shapes_[i], now.capsules[i], next.capsules[i], unproven, tolerance, gap_bound[i]);
  return is_free;
}

double BodyCollision::depth_between(const GroupPair& pair, const Placement& placement) const {
  double deepest = 0.0;
  for (std::size_t i = groups_[pair.one].first; i < groups_[pair.one].end; ++i) {
    const Capsule& one = placement.capsules[i];
    if (!bounds_of(one).intersects(placement.bounds[pair.other])) continue;
    for (std::size_t k = groups_[pair.other].first; k < groups_[pair.other].end; ++k) {
      const Capsule& other = placement.capsules[k];
      const double reach = one.radius + other.radius - deepest;
      if (const double squared = nearest_points(one.axis, other.axis).squared_distance(); squared < reach * reach)
        deepest = one.radius + other.radius - std::sqrt(squared);
    }
  }
  return deepest;
}

/// Raises the pair's allowed overlap to its depth in the start pose. It is lazy, as few pairs come near their limit.
void BodyCollision::allow_start_overlap(GroupPair& pair) const {
  if (std::exchange(pair.knows_start, true)) return;
  for (std::size_t i = groups_[pair.one].first; i < groups_[pair.one].end; ++i)
    for (std::size_t k = groups_[pair.other].first; k < groups_[pair.other].end; ++k)
      pair.allowed = std::max(pair.allowed, penetration(start_[shapes_[i].own->bone] * shapes_[i].local,
                                                        start_[shapes_[k].own->bone] * shapes_[k].local, no_part)
                                                .depth);
}

bool BodyCollision::is_self_collision_free(const Placement& next, double tolerance) {
  for (GroupPair& pair : std::span(pairs_).first(pair_count_)) {
    if (((groups_[pair.one].channel | groups_[pair.other].channel) & tested_) == 0 ||
        !next.bounds[pair.one].intersects(next.bounds[pair.other]))
      continue;
    // The tolerance is doubled, since flesh yields to a passing brush and a panel does not.
    const double depth = depth_between(pair, next) - 2 * tolerance;
    if (depth > pair.allowed) allow_start_overlap(pair);
    if (depth > pair.allowed && depth > depth_between(pair, placements_[now_]) - 2 * tolerance) return false;
  }
  return true;
}

bool BodyCollision::move_to(const Pose& pose, double tolerance) {
  Placement& next = placements_[1 - now_];
  place_shapes(pose, next);
  if (!is_self_collision_free(next, tolerance)) return false;

  std::array<double, most_shapes> gap_bound;
  gap_bound.fill(any_depth);
  bool is_free = true;
  for (const Group& group : std::span(groups_).first(group_count_))
    if (surroundings_ != nullptr && !group.is_planted && (group.channel & tested_) != 0)
      is_free &= sweep_group(group, next, tolerance, gap_bound);
  if (is_free) {
    now_ = 1 - now_;
    for (std::size_t i = 0; i < shape_count_; ++i) shapes_[i].gap_bound = gap_bound[i];
  }
  list_contacts();
  return is_free;
}

void BodyCollision::add(const Contact& contact) {
  if (contact_count_ < contacts_.size()) {
    contacts_[contact_count_++] = contact;
    return;
  }
  Contact& widest = *std::ranges::max_element(contacts_, {}, &Contact::gap);
  if (contact.gap < widest.gap) widest = contact;
}

/// Adds a contact, merging it with a duplicate from index `first` on. Adjacent faces of one surface give duplicates.
void BodyCollision::add_unless_known(const Contact& contact, std::size_t first) {
  for (Contact& known : std::span(contacts_).subspan(first, contact_count_ - first))
    if (known.normal.dot(contact.normal) > 0.98 && (known.point - contact.point).squaredNorm() < 1e-4) {
      if (contact.gap < known.gap) known = contact;
      return;
    }
  if (contact.gap < range) add(contact);
}

/// Lists one capsule's contacts. Its ends get their own, since a capsule lying along a face could tilt into it.
void BodyCollision::list_faces(Shape& shape, const Capsule& capsule) {
  const std::size_t first = contact_count_;
  const auto add_if_new = [&](PartId part, const Vec3& point, const Vec3& normal, double gap) {
    add_unless_known({shape.own->bone, {}, part, point, normal, gap, 0.0, shape.is_intended}, first);
  };
  for (Face& face : std::span(shape.faces).first(shape.face_count)) {
    const NearestPoints points = nearest_points(capsule.axis, face.triangle);
    const SurfaceHit hit = hit_between(capsule.axis, face.triangle, points, face.part);
    face.gap = hit.distance - face.reach;
    add_if_new(face.part, points.on_first, hit.normal, face.gap);
    if (face.gap > 0.01 || hit.distance == 0) continue;
    for (const Vec3& end : {capsule.axis.from, capsule.axis.to}) {
      if ((end - points.on_first).squaredNorm() < 1e-4) continue;
      const Vec3 away = end - nearest_point(face.triangle, end);
      if (away.norm() - face.reach < 0.015) add_if_new(face.part, end, away.normalized(), away.norm() - face.reach);
    }
  }
  // Evict distant faces from the cache.
  const std::span<Face> faces = std::span(shape.faces).first(shape.face_count);
  shape.face_count -= std::ranges::remove_if(faces, [](const Face& face) { return face.gap > 0.15; }).size();
  const double lowest = floor_gap(shape, capsule);
  if (lowest > range) return;
  for (const Vec3& end : {capsule.axis.from, capsule.axis.to})
    add_if_new(floor_part, end, Vec3::UnitZ(), lowest + end.z() - std::min(capsule.axis.from.z(), capsule.axis.to.z()));
}

void BodyCollision::list_pair(GroupPair& pair) {
  const Placement& now = placements_[now_];
  const Group& second = groups_[pair.other];
  // Only contacts within this many metres of the nearest can be the next to touch.
  constexpr double spread = 0.012;
  std::array<Contact, hand_capsule_count + most_attached_capsules + 1> found;
  std::size_t count = 0;
  double within = range - pair.allowed;
  for (std::size_t i = groups_[pair.one].first; i < groups_[pair.one].end; ++i) {
    const Capsule& one = now.capsules[i];
    const Box bounds = bounds_of(one);
    if (!are_within(bounds, now.bounds[pair.other], std::max(within, 0.0))) continue;
    Penetration nearest{.depth = -within};
    std::size_t partner = second.end;
    for (std::size_t k = second.first; k < second.end; ++k) {
      if (!are_within(bounds, bounds_of(now.capsules[k]), std::max(-nearest.depth, 0.0))) continue;
      const double reach = one.radius + now.capsules[k].radius - nearest.depth;
      if (reach <= 0 || nearest_points(one.axis, now.capsules[k].axis).squared_distance() >= reach * reach) continue;
      nearest = penetration(one, now.capsules[k], own_body_part);
      partner = k;
    }
    if (partner == second.end) continue;
    found[count++] = {shapes_[i].own->bone,   shapes_[partner].own->bone,
                      own_body_part,          nearest.point,
                      nearest.contact_normal, -nearest.depth,
                      pair.pressing,          true};
    within = std::min(within, std::max(-nearest.depth, -pair.allowed) + spread);
  }
  for (Contact& contact : std::span(found).first(count)) {
    if (contact.gap > within) continue;
    if (contact.gap + pair.allowed < 0) allow_start_overlap(pair);
    contact.gap += pair.allowed;
    add(contact);
  }
}

void BodyCollision::list_contacts() {
  contact_count_ = 0;
  const Placement& now = placements_[now_];
  for (std::size_t i = 0; i < shape_count_; ++i)
    if (shapes_[i].gap_bound != any_depth) list_faces(shapes_[i], now.capsules[i]);
  for (GroupPair& pair : std::span(pairs_).first(pair_count_))
    if (((groups_[pair.one].channel | groups_[pair.other].channel) & tested_) != 0 &&
        are_within(now.bounds[pair.one], now.bounds[pair.other], std::max(range - pair.allowed, 0.0)))
      list_pair(pair);
}

const Contact* BodyCollision::deepest() const {
  return contact_count_ == 0 ? nullptr : &*std::ranges::min_element(contacts(), {}, &Contact::gap);
}

}  // namespace crewfit
