#include "behaviors/reason/working.h"

#include "behaviors/grasp/stability.h"
#include "behaviors/handle/strain.h"
#include "behaviors/reason/placings.h"
#include "core/base/text.h"
#include "kinematics/body/grip_strength.h"

namespace crewfit {

namespace {

/// One interaction, with the limb and the site chosen for it.
struct Role {
  const Interaction* interaction = nullptr;
  LimbId limb = LimbId::right_hand;
  const Control* control = nullptr;
  std::shared_ptr<const Load> tool;
};

using Cast = std::vector<Role>;

Grip grip_of(const Role& role) { return is_arm(role.limb) ? role.control->grip.value_or(Grip::fingertip) : Grip::foot; }

class Worker {
 public:
  Worker(Job& job, const Bout& bout, const std::function<Failure(const Option&, bool)>& attempt)
      : job_(job),
        performer_(job.performer),
        body_(performer_.body()),
        layout_(performer_.layout()),
        bout_(bout),
        attempt_(attempt),
        props_(performer_.props()) {}

  bool choose() {
    std::vector<Cast> casts = casts_for(true);
    if (std::ranges::count(bout_.interactions, false, &Interaction::is_required) > 0)
      std::ranges::copy(casts_for(false), std::back_inserter(casts));
    std::erase_if(casts, [&](const Cast& cast) { return cast.empty() || !is_strong_enough(cast); });
    for (const bool is_plain : {false, true})
      for (const Cast& cast : casts) {
        const bool may_step = !performer_.actor().seat && job_.task.wishes.may_walk && is_arm(cast.front().limb) &&
                              travel_of(cast.front()) > 0.25;
        const bool must_step = may_step && travel_of(cast.front()) > 0.75;
        if (try_cast(cast, is_plain, must_step) || (may_step && try_cast(cast, is_plain, !must_step))) return true;
      }
    return false;
  }

 private:
  Transform place_of(const Control& control) const {
    return performer_.company().place_of(performer_.member(), control, props_);
  }

  Vec3 point_of(const Control& control, LimbId limb) const {
    const Transform place = place_of(control);
    const Vec3 root = pose_of(body_.skeleton, performer_.actor().rest.posture)[root_joint(limb)].translation;
    return place * control.point_for(inverse(place) * root);
  }

  std::vector<Transform> motions_of(const Control& control) const {
    std::vector<Transform> motions;
    for (std::size_t legs = 1; legs <= bout_.legs.size(); ++legs)
      for (const double share : {0.5, 1.0})
        motions.push_back(control_motion(performer_, control, std::span(bout_.legs).first(legs), share));
    return motions;
  }

  double travel_of(const Role& role) const {
    const Vec3 point = point_of(*role.control, role.limb);
    double furthest = 0.0;
    for (const Transform& motion : motions_of(*role.control))
      furthest = std::max(furthest, (motion * point - point).head<2>().norm());
    return furthest;
  }

  std::vector<LimbId> limbs_for(const Interaction& interaction, const Control& control) const {
    if (interaction.limb < Agent::hand) return {static_cast<LimbId>(interaction.limb)};
    const bool is_hand = interaction.limb == Agent::hand;
    if (job_.task.is_limb_given && is_arm(job_.task.limb) == is_hand && &interaction == bout_.interactions.data())
      return {job_.task.limb};
    const Side nearer = nearer_hand(performer_, point_of(control, LimbId::right_hand));
    return is_hand ? std::vector{arm_on(nearer), arm_on(other_side(nearer))}
                   : std::vector{leg_on(nearer), leg_on(other_side(nearer))};
  }

  void add_roles(const Interaction& interaction, const Control& control, std::vector<Role>& roles) const {
    for (const LimbId limb : limbs_for(interaction, control)) {
      const std::shared_ptr<const Load> load = is_arm(limb) ? performer_.actor().loads[side_of(limb)] : nullptr;
      const std::string way = way_of({std::make_shared<Touch>(Touch{limb})});
      const Control* const tip =
          load && !interaction.tool.empty() ? layout_.site_of(load->object, interaction.tool) : nullptr;
      if (!interaction.tool.empty() && (tip == nullptr || !tip->axis || !tip->position))
        job_.note({way, {Trouble::no_tool}}, 0);
      else if (interaction.tool.empty() && load)
        job_.note({way, {Trouble::hand_busy}}, 0);
      else
        roles.push_back({&interaction, limb, &control, load});
    }
  }

  /// The candidates for an interaction: the nearest site first, and at each site the nearer limb.
  std::vector<Role> roles_for(const Interaction& interaction) const {
    std::vector<const Control*> controls;
    for (const std::size_t index : job_.object().controls)
      if (const std::string site = site_name(layout_.controls[index]);
          site == interaction.site || matches_pattern(interaction.site, site))
        controls.push_back(&layout_.controls[index]);
    const Vec3 here = performer_.actor().rest.posture.world_from_root.translation;
    std::ranges::stable_sort(
        controls, {}, [&](const Control* control) { return (point_of(*control, LimbId::right_hand) - here).norm(); });
    std::vector<Role> roles;
    for (const Control* const control : controls) add_roles(interaction, *control, roles);
    return roles;
  }

  std::string site_name(const Control& control) const { return control.name.substr(job_.object().name.size() + 1); }

  std::vector<Cast> casts_for(bool with_optional) const {
    constexpr std::size_t most = 4;
    std::vector<Cast> casts{{}};
    for (const Interaction& interaction : bout_.interactions) {
      if (!interaction.is_required && !with_optional) continue;
      std::vector<Cast> longer;
      const std::vector<Role> roles = roles_for(interaction);
      for (const Cast& cast : casts)
        for (const Role& role : roles) {
          if (longer.size() == most || std::ranges::count(cast, role.limb, &Role::limb) > 0) continue;
          longer.emplace_back(cast).push_back(role);
        }
      casts = std::move(longer);
    }
    return casts;
  }

  bool is_strong_enough(const Cast& cast) const {
    double needed = 0.0;
    for (const Leg& leg : bout_.legs)
      for (const Drive& drive : leg.drives) needed = std::max(needed, layout_.movers[drive.mover].part->force);
    double available = 0.0;
    Touches touches;
    for (const Role& role : cast) {
      touches.push_back(std::make_shared<Touch>(Touch{role.limb, site_name(*role.control)}));
      const double strength = grip_strength(body_, role.tool ? Grip::hand : grip_of(role));
      if (role.interaction->is_required) available += strength;
      if (role.control->force <= strength) continue;
      job_.note({way_of({touches.back()}), {Trouble::strength}, role.control->force, strength}, 1);
      return false;
    }
    if (needed > available) job_.note({way_of(touches), {Trouble::too_heavy}, needed, available}, 1);
    return needed <= available;
  }

  std::optional<Vec3> approach_of(const Role& role) const {
    if (!role.interaction->approach) return std::nullopt;
    return place_of(*role.control).rotation * job_.object().world_from_object.rotation * *role.interaction->approach;
  }

  /// Options with the tool's tip on the site, at twelve rolls about the approach.
  std::vector<Option> with_tool(const Role& role) const {
    const Control& tip = *layout_.site_of(role.tool->object, role.interaction->tool);
    const Vec3 point = point_of(*role.control, role.limb);
    const Vec3 approach =
        approach_of(role).value_or((point - performer_.last().world_from_root.translation).normalized());
    std::vector<Option> options;
    for (int i = 0; i < 12; ++i) {
      const Quat turn = from_rotation_vector(approach * (pi * i / 6)) * rotation_between(*tip.axis, approach);
      const Aim aim = *role.tool->aims_at({turn, point - turn * *tip.position})[role.limb];
      options.push_back({{std::make_shared<Touch>(Touch{.limb = role.limb, .aim = aim, .approach = approach})}});
    }
    return options;
  }

  std::vector<Option> with_grasp(const Role& role) {
    const Control::Handle& handle = *role.control->handle;
    const Transform place = place_of(*role.control);
    const Touchable& touchable = touchables_
                                     .try_emplace(role.control, touchable_near(performer_, place * handle.site.centre,
                                                                               {{{&handle.tree, place}}}, handle.parts))
                                     .first->second;
    std::vector<const GraspType*> grasps = working_grasps();
    if (role.control->grip == Grip::pinch) std::erase_if(grasps, [](const GraspType* type) { return type->is_power; });
    if (!role.interaction->grasp.empty()) grasps.insert(grasps.begin(), grasp_named(role.interaction->grasp));
    if (!job_.task.wishes.grasp.empty()) grasps = {grasp_named(job_.task.wishes.grasp)};
    const std::optional<Vec3> approach = approach_of(role);
    double least_width = any_depth;
    std::vector<Option> options;
    for (const Way& way :
         ways_to_grasp(body_, side_of(role.limb), {handle.solid, place, touchable}, handle.site, grasps, least_width))
      if (way.has_room && (!approach || approach->dot(way.placing.approach) > 0.6))
        options.push_back(
            {{touch_for(body_, way.placing, "")},
             way.cost + (role.interaction->grasp.empty() || way.placing.type == grasps.front() ? 0.0 : 0.6)});
    if (least_width < any_depth && least_width > widest_span(body_, grasps))
      job_.note({way_of({std::make_shared<Touch>(Touch{role.limb, site_name(*role.control)})}),
                 {Trouble::hand_too_small},
                 least_width,
                 widest_span(body_, grasps)},
                1);
    return options;
  }

  /// The option of a plain grip at the control's point, as in a reach task.
  Option with_grip(const Role& role) const {
    const Grip grip = grip_of(role);
    const Vec3 point = point_of(*role.control, role.limb);
    const Aim aim{grip, point,
                  parts_worked(*role.control, inverse(place_of(*role.control)) * point, grip, layout_.scene), 0.03};
    return {{std::make_shared<Touch>(Touch{.limb = role.limb, .aim = aim, .approach = approach_of(role)})}};
  }

  static bool closes(const Role& role) { return is_arm(role.limb) && role.control->handle && !role.tool; }

  std::vector<Option> options_for(const Role& role, bool is_plain, bool steps) {
    std::vector<Option> options;
    if (role.tool)
      options = with_tool(role);
    else if (closes(role) && !is_plain)
      options = with_grasp(role);
    else
      options = {with_grip(role)};
    const std::vector<Transform> motions = steps ? std::vector<Transform>{} : motions_of(*role.control);
    for (const Option& option : options) {
      Touch& touch = *option.touches.front();
      touch.site = site_name(*role.control);
      touch.control = role.control;
      touch.standoff = role.interaction->from;
      for (const Transform& motion : motions) touch.later.push_back(with_slip(touch, motion, 0.5) * touch.aim);
    }
    return options;
  }

  std::vector<Option> options_for(const Cast& cast, bool is_plain, bool steps) {
    if (cast.size() == 1) return options_for(cast.front(), is_plain, steps);
    const Strain strain(body_, performer_.actor().rest.posture);
    std::vector<Option> all{{}};
    for (const Role& role : cast) {
      std::vector<Option> own = options_for(role, is_plain, steps);
      std::ranges::stable_sort(own, {}, [&](const Option& option) {
        return option.cost + strain.of(role.limb, option.touches.front()->aim);
      });
      own.resize(std::min<std::size_t>(own.size(), cast.size() == 2 ? 10 : 3));
      std::vector<Option> longer;
      for (const Option& before : all)
        for (const Option& one : own) {
          longer.emplace_back(before).touches.push_back(one.touches.front());
          longer.back().cost += one.cost;
        }
      all = std::move(longer);
    }
    return all;
  }

  std::vector<Obstacles::PlacedTree> swept() const {
    std::vector<Obstacles::PlacedTree> trees;
    Props props = props_;
    for (const Leg& leg : bout_.legs)
      for (const Drive& drive : leg.drives)
        for (const double share : {0.25, 0.5, 0.75, 1.0}) {
          props.move(drive, share);
          std::ranges::copy(performer_.company().trees_of(performer_.member(), std::array{drive.mover}, props),
                            std::back_inserter(trees));
        }
    return trees;
  }

  bool try_cast(const Cast& cast, bool is_plain, bool steps) {
    // The fallback when no grasp closes on a control's mesh is a plain grip, as in a reach check.
    const auto may_be_plain = [&](const Role& role) { return closes(role) && role.interaction->grasp.empty(); };
    if (is_plain && (std::ranges::none_of(cast, may_be_plain) || !job_.task.wishes.grasp.empty())) return false;
    const auto check = [&](Option& option) -> std::optional<Discrepancy> {
      for (const auto& touch : option.touches)
        if (touch->placing && close_touch(body_, touchables_.at(touch->control), touch)) return touch->fault;
      return std::nullopt;
    };
    job_.attempts_left = std::max(job_.attempts_left, 3);
    return crewfit::choose(job_, {.options = options_for(cast, is_plain, steps),
                                  .check = check,
                                  .attempt = [&](const Option& option) { return attempt_(option, steps); },
                                  .swept = steps ? std::vector<Obstacles::PlacedTree>{} : swept()});
  }

  Job& job_;
  Performer& performer_;
  const Body& body_;
  const Layout& layout_;
  const Bout& bout_;
  const std::function<Failure(const Option&, bool)>& attempt_;
  Props props_;
  std::map<const Control*, Touchable> touchables_;
};

}  // namespace

bool choose_hold(Job& job, const Bout& bout, const std::function<Failure(const Option&, bool)>& attempt) {
  return Worker(job, bout, attempt).choose();
}

}  // namespace crewfit
