#include "analysis/scores/exposure.h"

namespace crewfit {
namespace {

/// The highest scores of the action levels but the last (McAtamney and Corlett 1993; Hignett and McAtamney 2000).
constexpr std::array rula_level_tops{2, 4, 6};
constexpr std::array reba_level_tops{1, 3, 7, 10};

int band_in(const Owas& owas, std::string_view part) {
  if (part == "all") return owas.category;
  if (part == "trunk") return owas.back;
  return part == "arms" ? owas.arms : owas.legs;
}

int band_in(const PerSide<Worksheet>& sheets, std::string_view part, std::span<const int> level_tops) {
  const int worse = std::max(sheets[Side::left].score(), sheets[Side::right].score());
  if (part == "all") return 1 + static_cast<int>(std::ranges::lower_bound(level_tops, worse) - level_tops.begin());
  if (part == "trunk") return sheets[Side::left].parts[ScoredPart::trunk].score;
  if (part == "neck") return sheets[Side::left].parts[ScoredPart::neck].score;
  return sheets[part == "left_arm" ? Side::left : Side::right].parts[ScoredPart::upper_arm].score;
}

int band_in(const Scores& scores, const ExposureRow& row) {
  if (row.method == ScoreMethod::owas) return band_in(scores.owas, row.part);
  return row.method == ScoreMethod::rula ? band_in(scores.rula, row.part, rula_level_tops)
                                         : band_in(scores.reba, row.part, reba_level_tops);
}

}  // namespace

Bands bands_of(const Scores& scores) {
  Bands bands{};
  for (std::size_t i = 0; i < bands.size(); ++i)
    if (const ExposureRow& row = exposure_rows[i]; scores.value(row.method))
      bands[i] = static_cast<std::uint8_t>(std::clamp(band_in(scores, row), 1, row.bands));
  return bands;
}

LoggedAngles logged_angles(const BodyAngles& angles) {
  LoggedAngles logged{};
  std::size_t next = 0;
  const auto add = [&](std::initializer_list<double> values) {
    for (const double value : values) logged[next++] = static_cast<float>(degrees(value));
  };
  for (const BodyAngles::Bend& bend : {angles.trunk, angles.neck}) add({bend.flexion, bend.side_bend, bend.twist});
  for (const Side side : both_sides) {
    const BodyAngles::Arm& arm = angles.arms[side];
    const BodyAngles::Leg& leg = angles.legs[side];
    add({arm.flexion, arm.abduction, arm.elbow, arm.wrist_flexion, arm.ulnar_deviation, leg.hip_flexion, leg.knee,
         leg.dorsiflexion});
  }
  return logged;
}

void Exposure::add(const Bands& bands, double seconds) {
  seconds_ += seconds;
  for (std::size_t row = 0; row < bands.size(); ++row) in_band_[row][bands[row]] += seconds;
}

}  // namespace crewfit
