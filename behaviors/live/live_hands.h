#pragma once

#include <set>
#include "world/frame.h"
#include "world/scene_state.h"

namespace crewfit {

/// Lets tracked hands manipulate the scene. A hand holds what it touches while its button is down. With no buttons, a
/// moving part is taken by touching it and released by pulling away, and a loose object is held between both hands. A
/// key is pressed by a touch. The world must outlive this.
class LiveHands {
 public:
  explicit LiveHands(const World& world) : world_(world), scene_state_(initial_scene_state(*world.layout)) {}

  /// Moves what the member holds, closes their hands on it, and returns the fixed parts that their body penetrates.
  std::vector<PartId> act(std::size_t member, const PerSide<bool>& buttons, Frame frame, Posture& posture);

  std::vector<Transform> places() const { return scene_state_.places(*world_.layout); }
  const SceneState& scene_state() const { return scene_state_; }

 private:
  struct Held {
    std::size_t mover = 0;
    Transform in_hand;  ///< An object's transform from the wrist, or a part's grasped point at its initial pose.
    bool is_by_button = false;
  };

  void take(std::size_t member, Side side, std::size_t mover, const Transform& wrist, bool is_by_button);
  void let_go(const Held& held, const Obstacles& scene);
  void touch_keys(std::size_t member, Side side, const Frame& frame, const Pose& pose);
  /// Moves the held object or part with the hand. Returns whether the hand still holds it.
  bool move(const Held& held, const Transform& wrist, const Vec3& palm);

  const World& world_;
  SceneState scene_state_;
  std::map<std::pair<std::size_t, Side>, Held> held_;
  std::set<std::tuple<std::size_t, Side, std::size_t>>
      on_keys_;  ///< Each hand, and the control that it has pressed and not yet left.
};

/// The fixed parts that a posed member is more than 10 mm into, beyond what flesh gives, each with a bone that is in
/// it.
/// The controls of their working posture do not count.
std::map<PartId, Joint> parts_met(const World& world, const Frame& frame, std::size_t member, const Pose& pose);

}  // namespace crewfit
