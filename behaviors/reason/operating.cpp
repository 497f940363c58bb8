#include "behaviors/reason/operating.h"

#include "behaviors/grasp/stability.h"
#include "behaviors/handle/reach_heuristic.h"
#include "behaviors/reason/grasp_candidates.h"
#include "core/base/text.h"
#include "kinematics/body/grip_strength.h"

namespace crewfit {

namespace {

/// One interaction, with the limb and the site chosen for it.
struct LimbAssignment {
  const Interaction* interaction = nullptr;
  LimbId limb = LimbId::right_hand;
  const Control* control = nullptr;
  std::shared_ptr<const Load> tool;
};

using LimbCombination = std::vector<LimbAssignment>;

Grip grip_of(const LimbAssignment& assignment) {
  return is_arm(assignment.limb) ? assignment.control->grip.value_or(Grip::fingertip) : Grip::foot;
}

class OperationPlanner {
 public:
  OperationPlanner(ReasoningJob& job, const ObjectOperation& operation,
                   const std::function<Failure(const GraspOption&, bool)>& attempt)
      : job_(job),
        sequencer_(job.sequencer),
        body_(sequencer_.body()),
        layout_(sequencer_.layout()),
        operation_(operation),
        attempt_(attempt),
        scene_state_(sequencer_.scene_state()) {}

  bool choose() {
    std::vector<LimbCombination> combinations = combinations_for(true);
    if (std::ranges::count(operation_.interactions, false, &Interaction::is_required) > 0)
      std::ranges::copy(combinations_for(false), std::back_inserter(combinations));
    std::erase_if(combinations, [&](const LimbCombination& combination) {
      return combination.empty() || !is_strong_enough(combination);
    });
    for (const bool is_plain : {false, true})
      for (const LimbCombination& combination : combinations) {
        const bool may_step = !sequencer_.agent().seat && job_.task.settings.may_walk &&
                              is_arm(combination.front().limb) && travel_of(combination.front()) > 0.25;
        const bool must_step = may_step && travel_of(combination.front()) > 0.75;
        if (try_combination(combination, is_plain, must_step) ||
            (may_step && try_combination(combination, is_plain, !must_step)))
          return true;
      }
    return false;
  }

 private:
  Transform place_of(const Control& control) const {
    return sequencer_.planner().place_of(sequencer_.member(), control, scene_state_);
  }

  Vec3 point_of(const Control& control, LimbId limb) const {
    const Transform place = place_of(control);
    const Vec3 root = pose_of(body_.skeleton, sequencer_.agent().rest.posture)[root_joint(limb)].translation;
    return place * control.point_for(inverse(place) * root);
  }

  std::vector<Transform> motions_of(const Control& control) const {
    std::vector<Transform> motions;
    for (std::size_t phases = 1; phases <= operation_.phases.size(); ++phases)
      for (const double share : {0.5, 1.0})
        motions.push_back(control_motion(sequencer_, control, std::span(operation_.phases).first(phases), share));
    return motions;
  }

  double travel_of(const LimbAssignment& assignment) const {
    const Vec3 point = point_of(*assignment.control, assignment.limb);
    double furthest = 0.0;
    for (const Transform& motion : motions_of(*assignment.control))
      furthest = std::max(furthest, (motion * point - point).head<2>().norm());
    return furthest;
  }

  std::vector<LimbId> limbs_for(const Interaction& interaction, const Control& control) const {
    if (interaction.limb < Agent::hand) return {static_cast<LimbId>(interaction.limb)};
    const bool is_hand = interaction.limb == Agent::hand;
    if (job_.task.is_limb_given && is_arm(job_.task.limb) == is_hand && &interaction == operation_.interactions.data())
      return {job_.task.limb};
    const Side nearer = nearer_hand(sequencer_, point_of(control, LimbId::right_hand));
    return is_hand ? std::vector{arm_on(nearer), arm_on(other_side(nearer))}
                   : std::vector{leg_on(nearer), leg_on(other_side(nearer))};
  }

  void add_assignments(const Interaction& interaction, const Control& control,
                       std::vector<LimbAssignment>& assignments) const {
    for (const LimbId limb : limbs_for(interaction, control)) {
      const std::shared_ptr<const Load> load = is_arm(limb) ? sequencer_.agent().loads[side_of(limb)] : nullptr;
      const std::string way = describe_touches({std::make_shared<Touch>(Touch{limb})});
      const Control* const tip =
          load && !interaction.tool.empty() ? layout_.site_of(load->object, interaction.tool) : nullptr;
      if (!interaction.tool.empty() && (tip == nullptr || !tip->axis || !tip->position))
        job_.note({way, {FailureCause::no_tool}}, 0);
      else if (interaction.tool.empty() && load)
        job_.note({way, {FailureCause::hand_busy}}, 0);
      else
        assignments.push_back({&interaction, limb, &control, load});
    }
  }

  /// The candidates for an interaction: the nearest site first, and at each site the nearer limb.
  std::vector<LimbAssignment> assignments_for(const Interaction& interaction) const {
    std::vector<const Control*> controls;
    for (const std::size_t index : job_.object().controls)
      if (const std::string site = site_name(layout_.controls[index]);
          site == interaction.site || matches_pattern(interaction.site, site))
        controls.push_back(&layout_.controls[index]);
    const Vec3 here = sequencer_.agent().rest.posture.world_from_root.translation;
    std::ranges::stable_sort(
        controls, {}, [&](const Control* control) { return (point_of(*control, LimbId::right_hand) - here).norm(); });
    std::vector<LimbAssignment> assignments;
    for (const Control* const control : controls) add_assignments(interaction, *control, assignments);
    return assignments;
  }

  std::string site_name(const Control& control) const { return control.name.substr(job_.object().name.size() + 1); }

  std::vector<LimbCombination> combinations_for(bool with_optional) const {
    constexpr std::size_t most = 4;
    std::vector<LimbCombination> combinations{{}};
    for (const Interaction& interaction : operation_.interactions) {
      if (!interaction.is_required && !with_optional) continue;
      std::vector<LimbCombination> longer;
      const std::vector<LimbAssignment> assignments = assignments_for(interaction);
      for (const LimbCombination& combination : combinations)
        for (const LimbAssignment& assignment : assignments) {
          if (longer.size() == most || std::ranges::count(combination, assignment.limb, &LimbAssignment::limb) > 0)
            continue;
          longer.emplace_back(combination).push_back(assignment);
        }
      combinations = std::move(longer);
    }
    return combinations;
  }

  bool is_strong_enough(const LimbCombination& combination) const {
    double needed = 0.0;
    for (const OperationPhase& phase : operation_.phases)
      for (const Drive& drive : phase.drives) needed = std::max(needed, layout_.movers[drive.mover].part->force);
    double available = 0.0;
    Touches touches;
    for (const LimbAssignment& assignment : combination) {
      touches.push_back(std::make_shared<Touch>(Touch{assignment.limb, site_name(*assignment.control)}));
      const double strength = grip_strength(body_, assignment.tool ? Grip::hand : grip_of(assignment));
      if (assignment.interaction->is_required) available += strength;
      if (assignment.control->force <= strength) continue;
      job_.note({describe_touches({touches.back()}), {FailureCause::strength}, assignment.control->force, strength}, 1);
      return false;
    }
    if (needed > available) job_.note({describe_touches(touches), {FailureCause::too_heavy}, needed, available}, 1);
    return needed <= available;
  }

  std::optional<Vec3> approach_of(const LimbAssignment& assignment) const {
    if (!assignment.interaction->approach) return std::nullopt;
    return place_of(*assignment.control).rotation * job_.object().world_from_object.rotation *
           *assignment.interaction->approach;
  }

  /// Options with the tool's tip on the site, at twelve rolls about the approach.
  std::vector<GraspOption> with_tool(const LimbAssignment& assignment) const {
    const Control& tip = *layout_.site_of(assignment.tool->object, assignment.interaction->tool);
    const Vec3 point = point_of(*assignment.control, assignment.limb);
    const Vec3 approach =
        approach_of(assignment).value_or((point - sequencer_.last().world_from_root.translation).normalized());
    std::vector<GraspOption> options;
    for (int i = 0; i < 12; ++i) {
      const Quat turn = from_rotation_vector(approach * (pi * i / 6)) * rotation_between(*tip.axis, approach);
      const Aim aim = *assignment.tool->aims_at({turn, point - turn * *tip.position})[assignment.limb];
      options.push_back({{std::make_shared<Touch>(Touch{.limb = assignment.limb, .aim = aim, .approach = approach})}});
    }
    return options;
  }

  std::vector<GraspOption> with_grasp(const LimbAssignment& assignment) {
    const Control::Handle& handle = *assignment.control->handle;
    const Transform place = place_of(*assignment.control);
    const GraspScene& grasp_scene =
        grasp_scenes_
            .try_emplace(assignment.control, grasp_scene_near(sequencer_, place * handle.site.centre,
                                                              {{{&handle.tree, place}}}, handle.parts))
            .first->second;
    std::vector<const GraspType*> grasps = working_grasps();
    if (assignment.control->grip == Grip::pinch)
      std::erase_if(grasps, [](const GraspType* type) { return type->is_power; });
    if (!assignment.interaction->grasp.empty())
      grasps.insert(grasps.begin(), grasp_named(assignment.interaction->grasp));
    if (!job_.task.settings.grasp.empty()) grasps = {grasp_named(job_.task.settings.grasp)};
    const std::optional<Vec3> approach = approach_of(assignment);
    double least_width = any_depth;
    std::vector<GraspOption> options;
    for (const GraspCandidate& candidate : grasp_candidates(
             body_, side_of(assignment.limb), {handle.solid, place, grasp_scene}, handle.site, grasps, least_width))
      if (candidate.has_room && (!approach || approach->dot(candidate.grasp_pose.approach) > 0.6))
        options.push_back(
            {{touch_for(body_, candidate.grasp_pose, "")},
             candidate.cost +
                 (assignment.interaction->grasp.empty() || candidate.grasp_pose.type == grasps.front() ? 0.0 : 0.6)});
    if (least_width < any_depth && least_width > widest_span(body_, grasps))
      job_.note({describe_touches({std::make_shared<Touch>(Touch{assignment.limb, site_name(*assignment.control)})}),
                 {FailureCause::hand_too_small},
                 least_width,
                 widest_span(body_, grasps)},
                1);
    return options;
  }

  /// The option of a plain grip at the control's point, as in a reach task.
  GraspOption with_grip(const LimbAssignment& assignment) const {
    const Grip grip = grip_of(assignment);
    const Vec3 point = point_of(*assignment.control, assignment.limb);
    const Aim aim{
        grip, point,
        operated_parts(*assignment.control, inverse(place_of(*assignment.control)) * point, grip, layout_.scene), 0.03};
    return {{std::make_shared<Touch>(Touch{.limb = assignment.limb, .aim = aim, .approach = approach_of(assignment)})}};
  }

  static bool closes(const LimbAssignment& assignment) {
    return is_arm(assignment.limb) && assignment.control->handle && !assignment.tool;
  }

  std::vector<GraspOption> options_for(const LimbAssignment& assignment, bool is_plain, bool steps) {
    std::vector<GraspOption> options;
    if (assignment.tool)
      options = with_tool(assignment);
    else if (closes(assignment) && !is_plain)
      options = with_grasp(assignment);
    else
      options = {with_grip(assignment)};
    const std::vector<Transform> motions = steps ? std::vector<Transform>{} : motions_of(*assignment.control);
    for (const GraspOption& option : options) {
      Touch& touch = *option.touches.front();
      touch.site = site_name(*assignment.control);
      touch.control = assignment.control;
      touch.standoff = assignment.interaction->from;
      for (const Transform& motion : motions) touch.later.push_back(with_slip(touch, motion, 0.5) * touch.aim);
    }
    return options;
  }

  std::vector<GraspOption> options_for(const LimbCombination& combination, bool is_plain, bool steps) {
    if (combination.size() == 1) return options_for(combination.front(), is_plain, steps);
    const ReachHeuristic heuristic(body_, sequencer_.agent().rest.posture);
    std::vector<GraspOption> all{{}};
    for (const LimbAssignment& assignment : combination) {
      std::vector<GraspOption> own = options_for(assignment, is_plain, steps);
      std::ranges::stable_sort(own, {}, [&](const GraspOption& option) {
        return option.cost + heuristic.of(assignment.limb, option.touches.front()->aim);
      });
      own.resize(std::min<std::size_t>(own.size(), combination.size() == 2 ? 10 : 3));
      std::vector<GraspOption> longer;
      for (const GraspOption& before : all)
        for (const GraspOption& one : own) {
          longer.emplace_back(before).touches.push_back(one.touches.front());
          longer.back().cost += one.cost;
        }
      all = std::move(longer);
    }
    return all;
  }

  std::vector<Obstacles::PlacedTree> swept() const {
    std::vector<Obstacles::PlacedTree> trees;
    SceneState scene_state = scene_state_;
    for (const OperationPhase& phase : operation_.phases)
      for (const Drive& drive : phase.drives)
        for (const double share : {0.25, 0.5, 0.75, 1.0}) {
          scene_state.move(drive, share);
          std::ranges::copy(sequencer_.planner().trees_of(sequencer_.member(), std::array{drive.mover}, scene_state),
                            std::back_inserter(trees));
        }
    return trees;
  }

  bool try_combination(const LimbCombination& combination, bool is_plain, bool steps) {
    // The fallback when no grasp closes on a control's mesh is a plain grip, as in a reach check.
    const auto may_be_plain = [&](const LimbAssignment& assignment) {
      return closes(assignment) && assignment.interaction->grasp.empty();
    };
    if (is_plain && (std::ranges::none_of(combination, may_be_plain) || !job_.task.settings.grasp.empty()))
      return false;
    const auto check = [&](GraspOption& option) -> std::optional<Discrepancy> {
      for (const auto& touch : option.touches)
        if (touch->grasp_pose && close_touch(body_, grasp_scenes_.at(touch->control), touch)) return touch->fault;
      return std::nullopt;
    };
    job_.attempts_left = std::max(job_.attempts_left, 3);
    return crewfit::choose(job_, {.options = options_for(combination, is_plain, steps),
                                  .check = check,
                                  .attempt = [&](const GraspOption& option) { return attempt_(option, steps); },
                                  .swept = steps ? std::vector<Obstacles::PlacedTree>{} : swept()});
  }

  ReasoningJob& job_;
  MotionSequencer& sequencer_;
  const Body& body_;
  const Layout& layout_;
  const ObjectOperation& operation_;
  const std::function<Failure(const GraspOption&, bool)>& attempt_;
  SceneState scene_state_;
  std::map<const Control*, GraspScene> grasp_scenes_;
};

}  // namespace

bool choose_hold(ReasoningJob& job, const ObjectOperation& operation,
                 const std::function<Failure(const GraspOption&, bool)>& attempt) {
  return OperationPlanner(job, operation, attempt).choose();
}

}  // namespace crewfit
