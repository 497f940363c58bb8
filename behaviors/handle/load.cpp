#include "behaviors/handle/load.h"

#include "kinematics/collision/attached_capsules.h"

namespace crewfit {

namespace {

void attach_load(const PortableObject& portable, const Load& load, Body& body) {
  const LimbId arm = arm_on(load.side());
  for (const Capsule& capsule : portable.bounding_capsules)
    attach_capsule(body.capsules, body.capsules.ends[arm].end, {end_joint(arm), load.wrist_from_start() * capsule});

  SegmentMass& hand = *std::ranges::find(body.masses, end_joint(arm), &SegmentMass::bone);
  hand.centre = mix(hand.centre, load.wrist_from_start() * load.mass_properties.centre,
                    load.mass_properties.mass / (load.mass_properties.mass + hand.kilograms));
  hand.kilograms += load.mass_properties.mass;
}

void rebuild_body(MultiAgentPlanner& planner, std::size_t member) {
  AgentState& agent = planner.agent(member);
  agent.laden.reset();
  if (agent.laden_arms() != 0) {
    Body body = planner.bare_body(member);
    for (const Side side : both_sides)
      if (const std::shared_ptr<const Load>& load = agent.loads[side]; load && load->side() == side)
        attach_load(*planner.world().layout->objects[load->object].portable, *load, body);
    agent.laden = std::make_shared<const Body>(std::move(body));
  }
  planner.update_rest_capsules(member);
}

}  // namespace

MassProperties mass_properties_of(const Layout& layout, const SceneState& scene_state, std::size_t object) {
  const std::vector<Transform> places = scene_state.places(layout);
  const std::size_t mover = *layout.objects[object].mover;
  MassProperties mass_properties;
  for (const PlacedObject& other : layout.objects) {
    if (!other.portable || !scene_state.moves_with(*other.mover, mover)) continue;
    mass_properties.mass += other.portable->mass;
    const Vec3 centre = inverse(places[mover]) * (places[*other.mover] * other.portable->centre_of_mass);
    mass_properties.centre = mix(mass_properties.centre, centre,
                                 mass_properties.mass > 0 ? other.portable->mass / mass_properties.mass : 1.0);
  }
  return mass_properties;
}

Aim aim_of(const HandState& state) {
  return {.grip = Grip::pinch, .point = state.wrist.translation, .hand = {{state.wrist.rotation, state.shape}}};
}

Aims Load::aims_at(const Transform& place) const {
  Aims aims;
  for (const Grasp& grasp : grasps)
    aims[arm_on(grasp.grasp_pose.side)] = aim_of({place * grasp.closed().wrist, grasp.closed().shape});
  return aims;
}

Load Load::slid(const Transform& by) const {
  Load other = *this;
  for (Grasp& grasp : other.grasps) grasp = by * grasp;
  for (Transform& slide : other.slides) slide = slide * inverse(by);
  return other;
}

std::vector<Load> holds_of(const Load& load) {
  if (load.slides.empty()) return {load};
  std::vector<Load> holds;
  holds.reserve(load.slides.size());
  for (const Transform& slide : load.slides) holds.push_back(load.slid(slide));
  return holds;
}

Body laden_with(Body body, const Layout& layout, const Load& load) {
  attach_load(*layout.objects[load.object].portable, load, body);
  return body;
}

void take_load(MultiAgentPlanner& planner, std::size_t member, const Load& load) {
  const auto shared = std::make_shared<const Load>(load);
  for (const Grasp& grasp : load.grasps) planner.agent(member).loads[grasp.grasp_pose.side] = shared;
  AgentState& agent = planner.agent(member);
  std::erase_if(agent.rest.holds, [&](const LimbHold& hold) { return (agent.laden_arms() & only(hold.limb)) != 0; });
  rebuild_body(planner, member);
}

void drop_load(MultiAgentPlanner& planner, std::size_t member, const Load& load) {
  AgentState& agent = planner.agent(member);
  const Channels before = agent.laden_arms();
  agent.carried_as.reset();
  for (const Grasp& grasp : load.grasps) agent.loads[grasp.grasp_pose.side].reset();
  const Posture idle =
      agent.seat ? planner.seated(member, *agent.seat).posture : standing_posture(planner.bare_body(member));
  copy_channels(idle, before & ~agent.laden_arms(), agent.rest.posture);
  rebuild_body(planner, member);
}

std::shared_ptr<const Load> load_of(const AgentState& agent, std::size_t object) {
  for (const std::shared_ptr<const Load>& load : agent.loads)
    if (load && load->object == object) return load;
  return nullptr;
}

PlanFailure with_load(PlanFailure failure, const Body& body, const Load& load) {
  if (!failure.posture) return failure;
  const Transform wrist = pose_of(body.skeleton, *failure.posture)[end_joint(arm_on(load.side()))];
  failure.load = std::make_shared<const StoppedLoad>(load.mover, wrist * load.wrist_from_start());
  return failure;
}

}  // namespace crewfit
