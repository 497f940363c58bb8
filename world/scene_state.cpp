#include "world/scene_state.h"

namespace crewfit {

std::vector<Transform> SceneState::places(const Layout& layout) const {
  std::vector<Transform> own;
  own.reserve(movers.size());
  for (std::size_t i = 0; i < movers.size(); ++i) {
    const std::optional<MovingPart>& part = layout.movers[i].part;
    own.push_back(part ? part->moved_by(movers[i].position - part->start) : movers[i].place);
  }
  std::vector<Transform> found = own;
  for (std::size_t i = 0; i < movers.size(); ++i)
    for (std::optional<std::size_t> at = movers[i].carrier; at; at = movers[*at].carrier)
      found[i] = own[*at] * found[i];
  return found;
}

bool SceneState::moves_with(std::size_t mover, std::size_t carrier) const {
  for (std::optional<std::size_t> at = mover; at; at = movers[*at].carrier)
    if (at == carrier) return true;
  return false;
}

SceneState initial_scene_state(const Layout& layout) {
  SceneState scene_state;
  scene_state.movers.reserve(layout.movers.size());
  for (const Mover& mover : layout.movers)
    scene_state.movers.push_back({.position = mover.part ? mover.part->start : 0.0, .carrier = mover.carrier});
  return scene_state;
}

}  // namespace crewfit
