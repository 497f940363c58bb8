#include "behaviors/grasp/closing.h"

#include "behaviors/net/scheduler.h"

namespace crewfit {

namespace {

using TactileContact = TactileHand::TactileContact;
using ContactWith = TactileHand::ContactWith;

constexpr double stride = TactileHand::longest_step;

/// Metres that the open hand keeps from the surroundings, so that its fingers can slide over a table.
constexpr double clearance = 0.0012;

/// An upper bound on how far a digit's tip moves, in metres.
double travel_between(const DigitAngles& from, const DigitAngles& to, std::size_t digit, double scale) {
  const DigitAngles levers = digit == 0 ? DigitAngles{0.085, 0.1, 0.058, 0.024} : DigitAngles{0.09, 0.08, 0.042, 0.018};
  double travel = 0.0;
  for (std::size_t i = 0; i < levers.size(); ++i) travel += levers[i] * scale * std::abs(to[i] - from[i]);
  return travel;
}

CapsuleGroup links_from(std::size_t digit, std::size_t link) {
  return {TactileHand::capsule_of(digit, link), TactileHand::capsule_of(digit, 3)};
}

/// Moves a digit's joints to these angles, or until contact.
std::optional<TactileContact> bend(TactileHand& hand, std::size_t digit, std::size_t link, const DigitAngles& to,
                                   double scale) {
  const DigitAngles from = hand.state().shape[digit];
  const int steps = 1 + static_cast<int>(travel_between(from, to, digit, scale) / (1.3 * stride));
  for (int step = 0; step < steps; ++step) {
    const auto move = [&](double share) { hand.set_digit(digit, blend(from, to, (step + share) / steps)); };
    if (std::optional<TactileContact> contact = hand.guarded_move(move, links_from(digit, link))) return contact;
  }
  return std::nullopt;
}

/// A soft fingertip wraps round an edge. Returns the contact in its patch that pulls most towards the hand.
std::optional<GraspContact> edge_of_patch(const Capsule& tip, const GraspContact& middle, const Obstacles& object) {
  const double most_moulded = std::cos(radians(45));
  const Vec3 homewards = (tip.axis.from - tip.axis.to).normalized();
  std::optional<GraspContact> edge;
  double most = middle.push.dot(homewards) + 0.1;
  for (const Obstacles::PlacedTree& placed : object.trees) {
    const Vec3 centre = inverse(placed.world_from_tree) * tip.axis.to;
    placed.tree->visit_near({centre, centre}, tip.radius, [&](PartId, const Triangle& triangle) {
      const Vec3 point = nearest_point(triangle, centre);
      const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalized();
      const double facing = normal.dot(point - centre) / (point - centre).norm();
      const Vec3 push = placed.world_from_tree.rotation * normal * std::copysign(1.0, facing);
      if ((point - centre).norm() > tip.radius || std::abs(facing) < 0.5 || push.dot(middle.push) < most_moulded ||
          push.dot(homewards) < most)
        return;
      most = push.dot(homewards);
      edge = {middle.bone, placed.world_from_tree * point, push};
    });
  }
  return edge;
}

class HandClosing {
 public:
  HandClosing(const Body& body, const GraspPose& grasp_pose, const GraspScene& grasp_scene)
      : type_(*grasp_pose.type),
        grasp_pose_(grasp_pose),
        grasp_scene_(grasp_scene),
        scale_(hand_scale(body)),
        expected_(expected_wrist(body, grasp_pose)),
        hand_(body, grasp_pose.side, grasp_scene),
        grasp_{grasp_pose} {}

  Grasp close() {
    Scheduler nets;
    const Scheduler::NetId spreading = nets.start(spreading_net());
    const Scheduler::NetId wrist = nets.start(wrist_net([&] { return nets.has_ended(spreading); }));
    for (std::size_t digit = 0; digit < 5; ++digit) nets.start(digit_net(digit, [&] { return nets.has_ended(wrist); }));
    nets.run([&] {
      if (!grasp_.states.empty() && hand_.state().shape != grasp_.closed().shape)
        grasp_.states.push_back(hand_.state());
      return nets.has_ended(wrist) && grasp_.states.empty();
    });
    if (grasp_.states.empty()) return grasp_;
    grasp_.states.push_back(hand_.state());
    grasp_.contacts = contacts_of(hand_, grasp_scene_.object);
    for (std::size_t digit = 0; digit < 5; ++digit) {
      const Joint base = on_side(digit_base(digit), grasp_pose_.side);
      const auto is_its = [&](const GraspContact& contact) { return contact.bone >= base && contact.bone <= base + 2; };
      // In a wrap, a thumb that lies on the fingers does not count as missing.
      const bool is_over_fingers = digit == 0 && type_.opposition == Opposition::palm && digits_[0].felt &&
                                   digits_[0].felt->met == ContactWith::itself;
      if (!type_.digits[digit].is_idle && !is_over_fingers && std::ranges::none_of(grasp_.contacts, is_its) &&
          (digit == 0 || !grasp_scene_.object.touches(hand_.capsule(TactileHand::capsule_of(digit, 0)))))
        ++grasp_.digits_missing;
    }
    return grasp_;
  }

 private:
  struct Digit {
    Vec3 aim = Vec3::Zero();  ///< The current target of the digit's pad.
    Vec3 way = Vec3::Zero();
    double to_go = 0.0;
    int slides = 0;
    Vec3 lift = Vec3::Zero();
    std::optional<TactileContact> felt;
    bool is_spent = false;
  };

  /// The fingers fan out, and the pads open to either side of the object.
  TransitionNetwork spreading_net() {
    const auto spread = [this] {
      HandState state{expected_};
      for (std::size_t digit = 0; digit < 5; ++digit) {
        state.shape[digit] = type_.digits[digit].open;
        if (digit > 0) state.shape[digit][0] += type_.fan * (2.4 - static_cast<double>(digit));
      }
      hand_.set(state);
    };
    const auto span = [this] {
      if (type_.digits[0].is_pad || type_.digits[0].open[0] > pi / 3) make_way_for_thumb();
      if (type_.opposition == Opposition::palm && type_.form == GraspForm::cylinder) curl_ready();
      for (std::size_t digit = 0; digit < 5; ++digit)
        if (type_.digits[digit].is_pad) open_pad(digit);
    };
    return {{{spread, {{{}, 1}}}, {span, {}}}};
  }

  /// Pre-curls the fingers so that they open no wider than the object needs, and can pass behind a handle.
  void curl_ready() {
    for (std::size_t digit = 1; digit < 5; ++digit) {
      const DigitAction& action = type_.digits[digit];
      for (const double share : {0.3, 0.22, 0.12, 0.0}) {
        hand_.set_digit(digit, blend(action.open, action.closed, share));
        const Capsule tip = hand_.capsule(TactileHand::capsule_of(digit, 2));
        if (-towards_thumb().dot(tip.axis.to - grasp_pose_.centre) > grasp_pose_.width / 2 + tip.radius + 0.009) break;
      }
    }
  }

  Vec3 towards_thumb() const { return grasp_pose_.approach.cross(grasp_pose_.axis) * sign_of(grasp_pose_.side); }

  /// Shifts the hand towards the thumb's side of a wide object, since the thumb opens less than the fingers.
  void make_way_for_thumb() {
    if (type_.digits[0].is_pad) open_pad(0);
    const Capsule tip = hand_.capsule(TactileHand::capsule_of(0, 2));
    const double clear = grasp_pose_.width / 2 + tip.radius + scale_ * (type_.digits[0].is_pad ? 0.007 : 0.002);
    const double lacking = clear - towards_thumb().dot(tip.axis.to - grasp_pose_.centre);
    if (lacking <= 0) return;
    expected_.translation += towards_thumb() * lacking;
    hand_.set_wrist(expected_);
  }

  void open_pad(std::size_t digit) {
    const Vec3 opposition = towards_thumb() * (digit == 0 ? 1.0 : -1.0);
    const Capsule tip = hand_.capsule(TactileHand::capsule_of(digit, 2));
    const double out = grasp_pose_.width / 2 + tip.radius + 0.011 * scale_;
    const Vec3 shaft = grasp_pose_.shaft.value_or(grasp_pose_.axis);
    const Vec3 along =
        shaft *
        (digit == 0 ? 0.0 : grasp_pose_.axis.dot(tip.axis.to - grasp_pose_.centre) / grasp_pose_.axis.dot(shaft));
    const Vec3 open = grasp_pose_.centre + along + opposition * out;
    hand_.set_digit(digit, hand_.angles_to_touch(digit, open));
    digits_[digit] = {open, -opposition, out + 0.006};
  }

  /// Translates the whole hand until contact.
  std::optional<TactileContact> carry(const Vec3& by) {
    const Transform from = hand_.state().wrist;
    const int steps = 1 + static_cast<int>(by.norm() / stride);
    for (int step = 0; step < steps; ++step) {
      const auto move = [&](double share) { hand_.set_wrist(translation(by * ((step + share) / steps)) * from); };
      if (std::optional<TactileContact> contact = hand_.guarded_move(move, TactileHand::whole, clearance))
        return contact;
    }
    return std::nullopt;
  }

  void note(const std::optional<TactileContact>& contact) {
    if (contact && contact->met == ContactWith::around) grasp_.in_the_way = contact->found.part;
  }

  void arrive() {
    double lead = 0.0;
    for (std::size_t i = 0; i < hand_capsule_count; ++i) {
      const Capsule capsule = hand_.capsule(i);
      lead = std::max(lead, grasp_pose_.approach.dot(capsule.axis.to - grasp_pose_.centre) + capsule.radius);
    }
    const Vec3 back = grasp_pose_.approach * -(lead + grasp_pose_.near + 0.004);
    hand_.set_wrist(translation(back) * expected_);
    wrist_felt_ = hand_.pressed(TactileHand::whole, clearance);
    note(wrist_felt_);
    if (wrist_felt_) return;
    wrist_felt_ = carry(-back);
    grasp_.standoff = (hand_.state().wrist.translation - expected_.translation - back).norm();
    grasp_.states = {hand_.state()};
  }

  /// One compliant step that seats the object in the palm, sliding off any digit that touches first.
  void yield() {
    const bool is_side = type_.opposition == Opposition::side && !type_.grows.isZero() && type_.grows.x() > 0;
    Vec3 way = expected_.rotation * for_side<Vec3>(is_side ? Vec3::UnitX() : Vec3(-Vec3::UnitY()), grasp_pose_.side);
    if (wrist_felt_ && wrist_felt_->found.contact_normal.dot(way) < 0) {
      const Vec3& off = wrist_felt_->found.contact_normal;
      way -= off * (off.dot(way) - 0.1);
    }
    ++yields_;
    if (way.norm() < 0.3) return;
    wrist_felt_ = carry(way.normalized() * (0.008 * scale_));
    grasp_.states.push_back(hand_.state());
  }

  TransitionNetwork wrist_net(const TransitionNetwork::Condition& is_shaped) {
    enum Node : std::uint8_t { wait, approach, give_way, end };
    const auto is_seated = [this] {
      const bool has_pads = type_.digits[0].is_pad;
      const bool is_in_palm =
          wrist_felt_ && wrist_felt_->met == ContactWith::object && wrist_felt_->capsule > 0 &&
          (wrist_felt_->capsule < 3 || (wrist_felt_->capsule >= 6 && wrist_felt_->capsule % 3 == 0));
      const bool is_held_off = wrist_felt_ && wrist_felt_->met == ContactWith::around;
      const bool is_on_anvil = wrist_felt_ && type_.opposition != Opposition::palm;
      return grasp_.states.empty() || has_pads || is_in_palm || is_held_off || is_on_anvil || yields_ == 4;
    };
    const auto finish = [this] {
      if (!type_.digits[0].is_pad) note(wrist_felt_);
    };
    return {{{{}, {{is_shaped, approach}}},
             {[this] { arrive(); }, {{is_seated, end}, {{}, give_way}}},
             {[this] { yield(); }, {{is_seated, end}, {{}, give_way}}},
             {finish, {}}}};
  }

  void advance_pad(std::size_t index) {
    Digit& digit = digits_[index];
    const double step = std::min(0.7 * stride, digit.to_go);
    // Keep the tip just above the table. If it still touches, lift it a little and go on.
    Vec3 aim = digit.aim + digit.way * step;
    const Capsule tip = hand_.capsule(TactileHand::capsule_of(index, 2));
    const Vec3 back = grasp_pose_.approach * -tip.radius;
    const Penetration under =
        grasp_scene_.around.deepest({{aim + back, aim + back}, 2 * tip.radius}, grasp_scene_.ignored_parts);
    if (under.depth > 0)
      aim += under.contact_normal * std::max(0.0, tip.radius - 0.0006 - under.contact_normal.dot(aim - under.point));
    digit.felt = bend(hand_, index, 0, hand_.angles_to_touch(index, aim + digit.lift), scale_);
    if (digit.felt && digit.felt->met == ContactWith::around && ++digit.slides < 6) {
      digit.lift += digit.felt->found.contact_normal * (0.0003 * digit.slides);
      digit.felt.reset();
      return;
    }
    note(digit.felt);
    digit.aim += digit.way * step;
    digit.to_go -= step;
    digit.is_spent = digit.to_go <= 0;
  }

  /// Flexes a digit by one step. The joints before `link` stay where contact stopped them.
  void curl(std::size_t index, std::size_t link) {
    const DigitAction& action = type_.digits[index];
    const DigitAngles from = hand_.state().shape[index];
    DigitAngles to = from;
    const double pace =
        (link == 0 ? 1.25 : 2.4) * stride / std::max(travel_between(action.open, action.closed, index, scale_), 0.05);
    for (std::size_t i = link == 0 && index == 0 ? 0 : link + 1; i < to.size(); ++i) {
      const double most = pace * std::abs(action.closed[i] - action.open[i]);
      to[i] += std::clamp(action.closed[i] - from[i], -most, most);
    }
    Digit& digit = digits_[index];
    digit.felt = bend(hand_, index, link, to, scale_);
    digit.is_spent = travel_between(from, hand_.state().shape[index], index, scale_) < 1e-6;
    if (!action.is_idle) note(digit.felt);
  }

  TransitionNetwork digit_net(std::size_t index, const TransitionNetwork::Condition& may_close) {
    enum Node : std::uint8_t { wait, pad, base, middle, tip, end };
    const Digit& digit = digits_[index];
    const auto is_felt_at = [&digit](std::size_t link) {
      return [&digit, link] { return digit.felt && digit.felt->capsule % 3 == link; };
    };
    const auto arcs = [&](Node again) {
      return std::vector<TransitionNetwork::Arc>{{is_felt_at(0), middle},
                                                 {is_felt_at(1), tip},
                                                 {is_felt_at(2), end},
                                                 {[&digit] { return digit.is_spent; }, end},
                                                 {{}, again}};
    };
    return {{{{}, {{may_close, type_.digits[index].is_pad ? pad : base}}},
             {[=, this] { advance_pad(index); }, arcs(pad)},
             {[=, this] { curl(index, 0); }, arcs(base)},
             {[=, this] { curl(index, 1); }, arcs(middle)},
             {[=, this] { curl(index, 2); }, arcs(tip)},
             {}}};
  }

  const GraspType& type_;
  const GraspPose& grasp_pose_;
  const GraspScene& grasp_scene_;
  double scale_;
  Transform expected_;
  TactileHand hand_;
  Grasp grasp_;
  std::array<Digit, 5> digits_;
  std::optional<TactileContact> wrist_felt_;
  int yields_ = 0;
};

}  // namespace

Transform expected_wrist(const Body& body, const GraspPose& grasp_pose) {
  const GraspType& type = *grasp_pose.type;
  const double scale = hand_scale(body);
  const Quat rotation =
      frame_with_axes(grasp_pose.axis, grasp_pose.approach) *
      frame_with_axes(for_side(type.axis, grasp_pose.side), for_side(type.approach, grasp_pose.side)).conjugate();
  // A flat hand lies on the near side, however thick the object is.
  const double radius =
      type.opposition == Opposition::none && type.form == GraspForm::plate ? grasp_pose.near : grasp_pose.width / 2;
  const Vec3 centre = type.centre * scale + type.grows * (radius - type.size * scale / 2);
  return {rotation, grasp_pose.centre - rotation * for_side(centre, grasp_pose.side)};
}

Grasp operator*(const Transform& moved, Grasp grasp) {
  GraspPose& grasp_pose = grasp.grasp_pose;
  grasp_pose.centre = moved * grasp_pose.centre;
  grasp_pose.axis = moved.rotation * grasp_pose.axis;
  grasp_pose.approach = moved.rotation * grasp_pose.approach;
  if (grasp_pose.shaft) grasp_pose.shaft = moved.rotation * *grasp_pose.shaft;
  for (HandState& state : grasp.states) state.wrist = moved * state.wrist;
  for (GraspContact& contact : grasp.contacts)
    contact = {contact.bone, moved * contact.point, moved.rotation * contact.push};
  return grasp;
}

Grasp close_hand(const Body& body, const GraspPose& grasp_pose, const GraspScene& grasp_scene) {
  return HandClosing(body, grasp_pose, grasp_scene).close();
}

void close_towards(TactileHand& hand, std::size_t digit, const DigitAngles& wanted) {
  for (std::size_t link = 0; link < 3;) {
    DigitAngles to = wanted;
    std::copy_n(hand.state().shape[digit].begin(), link == 0 ? 0 : link + 1, to.begin());
    const std::optional<TactileContact> felt = bend(hand, digit, link, to, 1.0);
    link = felt ? felt->capsule % 3 + 1 : 3;
  }
}

std::vector<GraspContact> contacts_of(const TactileHand& hand, const Obstacles& object) {
  std::vector<GraspContact> contacts;
  for (std::size_t i = 0; i < hand_capsule_count; ++i) {
    const Capsule whole = hand.capsule(i);
    const double radius = whole.radius + (i < 4 ? 0.002 : -0.0003);

    // Test each half of a link, since one that lies along the surface touches at both ends. A finger's first link
    // starts in the palm and tapers away from the surface, so only its base counts.
    const bool tapers = i >= TactileHand::capsule_of(1, 0) && i % 3 == 0;
    for (const auto& [from, to] : {std::pair{0.0, 0.45}, std::pair{0.55, 1.0}})
      if (const Penetration found = object.deepest({{whole.axis.at(from), whole.axis.at(to)}, radius});
          found.depth > 0 && (!tapers || from == 0))
        contacts.push_back({hand.bone(tapers ? 0 : i), found.point, -found.contact_normal});
    if (i >= TactileHand::capsule_of(0, 2) && i % 3 == 2 && !contacts.empty() && contacts.back().bone == hand.bone(i))
      if (const std::optional<GraspContact> edge = edge_of_patch(whole, contacts.back(), object))
        contacts.push_back(*edge);
  }
  return contacts;
}

}  // namespace crewfit
