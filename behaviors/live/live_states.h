#pragma once

#include "world/scene_state.h"

// How smart objects' states follow what live hands do to their parts.

namespace crewfit {

/// Whether the object's states keep this part where it is for now, as a locked door's do.
bool is_locked(const Layout& layout, const SceneState& scene_state, std::size_t mover);

/// Enters the state whose position for this part is near its present one, if a transition leads there. Returns false if
/// that made the part spring away from the hand.
bool follow_part(const Layout& layout, std::size_t mover, SceneState& scene_state);

/// Whether a touch of this site presses it, as a key or a switch.
bool is_pressed_by_touch(const Layout& layout, const SceneState& scene_state, std::size_t object, const Control& site);

void press(const Layout& layout, std::size_t object, SceneState& scene_state);

/// A line such as "door: open" for each object that has been operated.
std::vector<std::string> states_changed(const Layout& layout, const SceneState& scene_state);

}  // namespace crewfit
