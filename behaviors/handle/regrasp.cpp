#include "behaviors/handle/regrasp.h"

namespace crewfit {

namespace {

constexpr std::size_t regrasp_steps = 20;
constexpr double deepest_press = 0.0017;

bool is_clear(const TactileHand& hand, CapsuleGroup group, const Obstacles& object) {
  for (std::size_t i = group.first; i < group.end; ++i) {
    const Capsule capsule = hand.capsule(i);
    if (object.touches({capsule.axis, capsule.radius - (i < 4 ? 2.5 : 1.0) * deepest_press})) return false;
  }
  return true;
}

/// Candidate angles for a digit to close from as the object moves: loosened first, then perturbed in every direction.
std::vector<DigitAngles> ways_to_ease(const HandShape& now, const HandShape& open, std::size_t digit,
                                      double loosening) {
  std::vector<DigitAngles> ways{blend(now, open, loosening)[digit]};
  for (const double angle : {0.1, 0.22, 0.4})
    for (const double spread : {0.0, -angle, angle})
      for (const double base : {-angle, 0.0, angle})
        for (const double curl : {-angle, 0.0, angle}) {
          const DigitAngles& from = now[digit];
          ways.push_back({from[0] + spread, from[1] + base, from[2] + curl, from[3] + curl});
        }
  return ways;
}

/// The hand's shape at each step, or none if it would penetrate the object. Digits open by `loosening` to let it move.
std::optional<std::vector<HandShape>> fingers_between(const Body& body, const GraspScene& portable, const Grasp& from,
                                                      const Grasp& to, const Attach& hold, double loosening) {
  TactileHand hand(body, hold.side, portable);
  TactileHand half_way(body, hold.side, portable);
  std::vector<HandShape> shapes{from.closed().shape};
  for (std::size_t i = 1; i <= regrasp_steps; ++i) {
    const double share = static_cast<double>(i) / regrasp_steps;
    const HandShape wanted = blend(from.closed().shape, to.closed().shape, share);
    hand.set({inverse(hold.at(share)), shapes.back()});
    half_way.set({inverse(hold.at(share - 0.5 / regrasp_steps)), shapes.back()});
    if (!is_clear(hand, {0, 3}, portable.object)) return std::nullopt;
    for (const std::size_t digit : {1U, 2U, 3U, 4U, 0U}) {
      const CapsuleGroup links{TactileHand::capsule_of(digit, 0), TactileHand::capsule_of(digit, 3)};
      // Each digit starts from near where it was, so that none jumps to the far side.
      const auto closes_from = [&](const DigitAngles& eased) {
        hand.set_digit(digit, i == regrasp_steps ? wanted[digit] : eased);
        if (!is_clear(hand, links, portable.object)) return false;
        close_towards(hand, digit, wanted[digit]);
        half_way.set_digit(digit, blend(shapes.back(), hand.state().shape, 0.5)[digit]);
        return is_clear(half_way, links, portable.object);
      };
      if (std::ranges::none_of(ways_to_ease(shapes.back(), to.open().shape, digit, loosening), closes_from))
        return std::nullopt;
    }
    shapes.push_back(i == regrasp_steps ? wanted : hand.state().shape);
  }
  return shapes;
}

}  // namespace

Obstacles surfaces_of(const Layout& layout, std::size_t object, const Transform& place) {
  Obstacles surfaces;
  for (const std::size_t assembly : layout.movers[*layout.objects[object].mover].assemblies)
    surfaces.trees.push_back({layout.scene.assemblies[assembly].get(), place});
  return surfaces;
}

Failure regrasp(MotionSequencer& sequencer, const Load& load, const Grasp& to) {
  const Grasp& from = load.grasps.front();
  // Going back to the pinch is the same motion, reversed.
  const bool is_back = load.pinch.has_value();
  const Grasp& pinch = is_back ? to : from;
  const Grasp& wrap = is_back ? from : to;
  Attach hold{
      load.mover, load.side(), {inverse(pinch.closed().wrist), inverse(wrap.closed().wrist)}, wrap.grasp_pose.centre};
  const GraspScene portable{surfaces_of(sequencer.layout(), load.object)};
  std::optional<std::vector<HandShape>> shapes;
  for (const double loosening : {0.25, 0.8})
    if (!shapes) shapes = fingers_between(sequencer.body(), portable, pinch, wrap, hold, loosening);
  if (!shapes) return PlanFailure{FailureCause::no_grasp};
  if (is_back) {
    std::ranges::reverse(*shapes);
    std::ranges::reverse(hold.wrist_from_start);
  }
  const Transform wrist = sequencer.place_of(load.mover) * from.closed().wrist;
  const auto aims = [&](double share) {
    Aims held;
    held[arm_on(load.side())] =
        aim_of({wrist, (*shapes)[static_cast<std::size_t>(std::lround(share * regrasp_steps))]});
    return held;
  };
  if (const Failure failure = sequencer.perform({{aims, regrasp_steps}, 0.7, {hold}})) return failure;
  Load shifted = load;
  shifted.grasps = {to};
  shifted.pinch = is_back ? std::nullopt : std::optional(from);
  take_load(sequencer.planner(), sequencer.member(), shifted);
  return std::nullopt;
}

}  // namespace crewfit
