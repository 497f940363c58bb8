#pragma once

#include "behaviors/walk/footing.h"
#include "core/base/progress.h"

namespace crewfit {

/// Stations a few centimetres or degrees apart.
using Route = std::vector<Station>;

/// How far to keep from things.
struct Berth {
  double margin = 0.0;
  std::vector<Vec2> wary;  ///< Round each of these places it is wider.
  double offset = 0.0;  ///< Of the grid that is searched, as a share of a cell. A narrow gap may lie between its lines.
};

/// A way along which the upright body keeps its berth, less near its ends. It goes forwards where there
/// is room, and sideways or backwards where there is not. Without a last heading, it ends facing the way that it came.
Planned<Route> find_route(const Footing& footing, const Station& from, const Vec2& to, std::optional<double> heading,
                          const Berth& berth, const Box& bounds);

}  // namespace crewfit
