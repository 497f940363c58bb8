#pragma once

#include "analysis/reach_check.h"
#include "core/base/progress.h"

namespace crewfit {

/// The position within the member's seat travel that makes the least margin of their checks greatest, to a millimetre.
/// Everyone else stays as they are in the frame.
Vec2 best_seat_position(const World& world, const Frame& frame, std::size_t member, std::span<const ReachCheck> checks,
                        const Progress* progress = nullptr);

}  // namespace crewfit
