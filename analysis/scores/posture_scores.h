#pragma once

#include "analysis/scores/body_angles.h"

namespace crewfit {

/// A worksheet's adjustments to a body part's score. `supported` subtracts one, and the rest add.
enum class ScoreAdjustment : std::uint8_t {
  raised,
  abducted,
  supported,
  off_line,
  deviated,
  twisted,
  side_bent,
  twisted_or_bent,
  deviated_or_twisted,
  knees_bent,
  knees_deeply_bent
};
constexpr std::size_t score_adjustment_count = 11;

struct PartScore {
  double angle = 0.0;
  int base = 1;
  int score = 1;
  std::bitset<score_adjustment_count> adjustments;
};

/// RULA (McAtamney and Corlett 1993) or REBA (Hignett and McAtamney 2000), for one side.
struct Worksheet {
  /// A group score: of the arm and wrist, or of the neck, trunk and legs.
  struct Group {
    int posture = 1;  ///< The posture score from the group's table.
    int muscle_use = 0;
    int force = 0;
    int coupling = 0;

    int score() const { return posture + muscle_use + force + coupling; }
  };

  EnumArray<ScoredPart, PartScore, scored_part_names.size()> parts;
  Group arm;
  Group body;
  int combined = 1;
  int activity = 0;

  int score() const { return combined + activity; }
};

Worksheet rula_of(const Situation& situation, const BodyAngles& angles, const Work& work, Side side);
Worksheet reba_of(const Situation& situation, const BodyAngles& angles, const Work& work, Side side);

/// The OWAS posture code and action category (Karhu et al. 1977).
struct Owas {
  int back = 1;
  int arms = 1;
  int legs = 2;
  int load = 1;
  int category = 1;
};

Owas owas_of(const Situation& situation, const BodyAngles& angles, const Work& work);

}  // namespace crewfit
