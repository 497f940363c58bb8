#include "behaviors/plan/path_collision_checker.h"

namespace crewfit {
namespace {

/// Metres by which a contact may deepen. The rates below are the depth that it must lose per metre of travel.
constexpr double contact_slack = 0.0015;
/// The self-collision margin, on top of the overlap that two links are allowed.
constexpr double own_margin = 0.007;
constexpr double separation_rate = 0.06;
constexpr double lift_off_rate = 0.25;
/// A hand or foot may penetrate the part that it operates within this many metres of its start or goal.
constexpr double working_range = 0.13;
constexpr std::size_t largest_group = hand_capsule_count + most_attached_capsules;

Capsule widened(Capsule capsule, double by) {
  capsule.radius += by;
  return capsule;
}

double least_moved(const Capsule& a, const Capsule& b) {
  return std::sqrt(std::min((a.axis.from - b.axis.from).squaredNorm(), (a.axis.to - b.axis.to).squaredNorm()));
}

}  // namespace

void PlanningScene::allow_seat_contact(const BodyCapsule& own, double margin,
                                       std::vector<AllowedCollision>& allowed_collisions) const {
  if (!bears_on_seat(own.bone)) return;
  const double depth = margin + cushion_give + own.soft + extra_cushion_depth;
  for (const PartId part : cushions) allowed_collisions.push_back({part, depth});
  for (const PartId part : underneath)
    if (own.bone == Joint::sacroiliac) allowed_collisions.push_back({part, depth});
}

void CapsuleSet::add(const Capsule& capsule, PartId part, const BodyCapsule* own) {
  entries_.push_back(
      {capsule, capsule.axis.at(0.5), capsule.radius + (capsule.axis.to - capsule.axis.from).norm() / 2, part, own});
}

void CapsuleSet::add_touching(const CapsuleSet& from, const Capsule& capsule) {
  const Vec3 middle = capsule.axis.at(0.5);
  const double bound = capsule.radius + (capsule.axis.to - capsule.axis.from).norm() / 2;
  for (const Entry& entry : from.entries_) {
    if ((entry.middle - middle).squaredNorm() > (entry.bound + bound) * (entry.bound + bound)) continue;
    const double reach = capsule.radius + entry.capsule.radius;
    if (nearest_points(capsule.axis, entry.capsule.axis).squared_distance() < reach * reach) entries_.push_back(entry);
  }
}

PathCollisionChecker::PathCollisionChecker(const Body& body, const PlanningScene& environment, const Posture& from,
                                           const Posture& to, const OperatedParts& operated_from,
                                           const OperatedParts& operated_to, double margin)
    : body_(body),
      environment_(environment),
      margin_(margin),
      operated_{operated_from, operated_to},
      contacts_(body.capsules.all.size()) {
  for (const auto& [capsule, part] : environment.people) people_.add(capsule, part);
  note_contacts(0, pose_of(body.skeleton, from));
  note_contacts(1, pose_of(body.skeleton, to));
  ignore_initial_head_contacts();
}

void PathCollisionChecker::note_contact(std::size_t index, std::size_t end, const AllowedCollision& overlap) {
  if (overlap.depth <= 0) return;
  std::vector<Contact>& contacts = contacts_[index];
  auto found = std::ranges::find(contacts, overlap.part, &Contact::part);
  if (found == contacts.end()) found = contacts.insert(found, {overlap.part, {0.0, 0.0}});
  found->depth[end] = std::max(found->depth[end], overlap.depth);
}

void PathCollisionChecker::note_contacts(std::size_t end, const Pose& pose) {
  const BodyCapsules& capsules = body_.capsules;
  ends_[end].reserve(capsules.all.size());
  for (const BodyCapsule& own : capsules.all) ends_[end].push_back(own.placed(pose));
  const auto note_group = [&](CapsuleGroup group, bool meets_self) {
    const Capsule round =
        widened(bounding_capsule(std::span(ends_[end]).subspan(group.first, group.end - group.first)), margin_);
    const bool is_near_scene = environment_.scene.touches(round);
    near_.clear();
    near_.add_touching(people_, round);
    if (meets_self) near_.add_touching(own_, widened(round, own_margin));
    for (std::size_t i = group.first; i < group.end; ++i) {
      const Capsule capsule = widened(ends_[end][i], margin_);
      for (const AllowedCollision& overlap :
           is_near_scene ? environment_.scene.overlaps(capsule) : std::vector<AllowedCollision>{})
        note_contact(i, end, overlap);
      for (const CapsuleSet::Entry& other : near_.entries()) {
        const double apart = std::sqrt(nearest_points(capsule.axis, other.capsule.axis).squared_distance());
        note_contact(i, end, {other.part, least_axis_distance(other, i) - apart});
      }
    }
  };
  note_group(capsules.trunk, false);
  for (const CapsuleGroup& shoulder : capsules.shoulders) note_group(shoulder, false);
  for (const LimbId limb : all_limbs) {
    set_own_body(limb, whole_body, pose);
    note_group(capsules.bones[limb], true);
    note_group(capsules.ends[limb], true);
  }
}

void PathCollisionChecker::ignore_initial_head_contacts() {
  constexpr double plainly_inside = 0.005;
  const BodyCapsules& capsules = body_.capsules;
  for (std::size_t i = capsules.trunk.first; i < capsules.trunk.end; ++i) {
    const bool is_head = capsules.all[i].bone >= Joint::vc7;
    const bool is_inside = std::ranges::any_of(contacts_[i], [&](const Contact& contact) {
      return contact.depth[0] > margin_ + plainly_inside &&
             std::ranges::count(environment_.cushions, contact.part) == 0;
    });
    if (!is_inside || !is_head) continue;
    // A roof is several parts, and a head that is in one meets the next as soon as it moves.
    for (const AllowedCollision& overlap : environment_.scene.overlaps(widened(ends_[0][i], 0.1)))
      for (std::size_t other = capsules.trunk.first; other < capsules.trunk.end; ++other)
        if (capsules.all[other].bone >= Joint::vc7) contacts_[other].push_back({overlap.part, {0.0, 0.0}, true});
  }
}

void PathCollisionChecker::set_own_body(LimbId limb, Channels others, const Pose& pose) {
  const BodyCapsules& capsules = body_.capsules;
  own_.clear();
  const auto add = [&](CapsuleGroup group) {
    for (const BodyCapsule& own : capsules.of(group)) own_.add(own.placed(pose), own_body_part, &own);
  };
  add(capsules.trunk);
  for (const LimbId other : all_limbs)
    if (other != limb && (others & only(other)) != 0) add({capsules.bones[other].first, capsules.ends[other].end});
}

/// The least distance allowed between the axes of body capsule `index` and another capsule.
double PathCollisionChecker::least_axis_distance(const CapsuleSet::Entry& other, std::size_t index) const {
  const BodyCapsule& own = body_.capsules.all[index];
  const double radii = own.local.radius + other.capsule.radius;
  if (other.own == nullptr) return radii + margin_;
  return radii + own_margin - allowed_overlap(own, *other.own).value_or(any_depth);
}

/// The depth now allowed for a contact of the start or goal. One that exists at both may be slid along, except by a
/// foot. The trunk cannot be steered, so it need not separate.
double PathCollisionChecker::allowed_by(const Contact& contact, std::size_t index, const Capsule& capsule,
                                        std::optional<LimbId> limb) const {
  if (contact.is_ignored) return any_depth;
  const BodyCapsule& own = body_.capsules.all[index];
  const bool is_tight = margin_ < usual_margin;
  const bool is_own_body = contact.part == own_body_part;
  const bool is_lifted =
      limb && !is_arm(*limb) && index >= body_.capsules.ends[*limb].first && !is_tight && !is_own_body;
  double allowed = is_lifted ? 0.0 : std::ranges::min(contact.depth);
  for (std::size_t end = 0; end < 2; ++end) {
    const double depth = contact.depth[end];
    const bool may_slide = !limb || (is_tight && (own.soft > 0 || depth < margin_ + 0.003));
    const double lessening = is_lifted ? lift_off_rate * least_moved(capsule, ends_[end][index])
                                       : separation_rate * travel_between(capsule, ends_[end][index]);
    allowed = std::max(allowed, may_slide ? depth : depth - lessening);
  }
  if (is_own_body) return allowed + contact_slack + (own.soft > 0.005 ? own.soft / 2 : 0.0);
  // A moving foot gets less slack, since its contacts have already used up the give of its sole.
  const bool is_under_way = link_of(own) == BodyLink::foot && contact.part != floor_part &&
                            travel_between(ends_[0][index], ends_[1][index]) > 0.02;
  return allowed + (is_under_way ? contact_slack / 3 : contact_slack);
}

void PathCollisionChecker::list_allowances(std::size_t index, const Capsule& capsule, std::optional<LimbId> limb) {
  allowances_.clear();
  for (const Contact& contact : contacts_[index])
    allowances_.push_back({contact.part, allowed_by(contact, index, capsule, limb)});
  if (self_overlap_slack > 0)
    allowances_.push_back({own_body_part, allowed_depth_in(allowances_, own_body_part) + self_overlap_slack});
  environment_.allow_seat_contact(body_.capsules.all[index], margin_, allowances_);
  if (limb && margin_ < usual_margin) {
    const BodyCapsule& own = body_.capsules.all[index];
    const double give = std::min(seat_give(own), own.local.radius / 2);
    // Fingers are too thin to press on anything but a cushion.
    for (const PartId part : link_of(own) == BodyLink::hand ? environment_.cushions : environment_.own_seat)
      allowances_.push_back({part, margin_ + give});
  }
  if (!limb || index + 1 < body_.capsules.bones[*limb].end) return;
  for (std::size_t end = 0; end < 2; ++end)
    for (const PartId part : operated_[end][*limb])
      if (travel_between(capsule, ends_[end][index]) < working_range) allowances_.push_back({part, any_depth});
}

std::optional<PlanFailure> PathCollisionChecker::check_capsule(std::size_t index, const Capsule& capsule,
                                                               std::optional<LimbId> limb, bool is_near_scene) {
  const Joint bone = body_.capsules.all[index].bone;
  const Capsule wide = widened(capsule, margin_);
  list_allowances(index, capsule, limb);
  for (const CapsuleSet::Entry& other : near_.entries()) {
    // In a tight place a limb may brush the body, as it does in the solver.
    const bool may_brush = margin_ < usual_margin && other.own != nullptr;
    const double reach = least_axis_distance(other, index) -
                         std::max(allowed_depth_in(allowances_, other.part), may_brush ? own_margin : 0.0);
    if (reach > 0 && nearest_points(capsule.axis, other.capsule.axis).squared_distance() < reach * reach)
      return PlanFailure{FailureCause::blocked, other.part, bone};
  }
  const bool is_guided = limb && (caller_checked & only(*limb)) != 0 && index + 1 >= body_.capsules.bones[*limb].end;
  if (!is_near_scene || is_guided) return std::nullopt;
  const Penetration found = environment_.scene.deepest(wide, allowances_);
  return found.depth > 0 ? std::optional(PlanFailure{FailureCause::blocked, found.part, bone}) : std::nullopt;
}

std::optional<PlanFailure> PathCollisionChecker::check_group(CapsuleGroup group, const Pose& pose,
                                                             std::optional<LimbId> limb) {
  std::array<Capsule, largest_group> placed;
  const std::size_t count = group.end - group.first;
  for (std::size_t i = 0; i < count; ++i) placed[i] = body_.capsules.all[group.first + i].placed(pose);
  const Capsule round = widened(bounding_capsule(std::span(placed).first(count)), margin_);
  near_.clear();
  near_.add_touching(people_, round);
  if (limb) near_.add_touching(own_, widened(round, own_margin));
  const bool is_near_scene = environment_.scene.touches(round);
  if (!is_near_scene && near_.entries().empty()) return std::nullopt;
  for (std::size_t i = count; i-- > 0;)
    if (const std::optional<PlanFailure> found = check_capsule(group.first + i, placed[i], limb, is_near_scene))
      return found;
  return std::nullopt;
}

std::optional<PlanFailure> PathCollisionChecker::check_limb(LimbId limb, const Pose& pose) {
  const CapsuleGroup& bones = body_.capsules.bones[limb];
  const std::size_t hinge = bones.first + (is_arm(limb) ? 3 : 4);
  for (const CapsuleGroup group : {body_.capsules.ends[limb], {hinge, bones.end}, {bones.first, hinge}})
    if (const std::optional<PlanFailure> found = check_group(group, pose, limb)) return found;
  return std::nullopt;
}

std::optional<PlanFailure> PathCollisionChecker::check_trunk(const Pose& pose) {
  const BodyCapsules& capsules = body_.capsules;
  for (const CapsuleGroup group : {capsules.trunk, capsules.shoulders[Side::left], capsules.shoulders[Side::right]})
    if (const std::optional<PlanFailure> found = check_group(group, pose, std::nullopt)) return found;
  return std::nullopt;
}

std::optional<PlanFailure> PathCollisionChecker::check_body(const Pose& pose) {
  for (const LimbId limb : all_limbs) {
    set_own_body(limb, whole_body, pose);
    if (const std::optional<PlanFailure> found = check_limb(limb, pose)) return found;
  }
  return check_trunk(pose);
}

}  // namespace crewfit
