#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace crewfit {

enum class Sex : std::uint8_t { female, male };
constexpr std::array<std::string_view, 2> sex_names{"female", "male"};
constexpr std::array<Sex, 2> both_sexes{Sex::female, Sex::male};

constexpr std::size_t dimension_count = 93;

/// The measurements of ANSUR II, by its column names.
// clang-format off
constexpr std::array<std::string_view, dimension_count> dimension_names{
    "abdominalextensiondepthsitting", "acromialheight", "acromionradialelength", "anklecircumference", "axillaheight",
    "balloffootcircumference", "balloffootlength", "biacromialbreadth", "bicepscircumferenceflexed",
    "bicristalbreadth", "bideltoidbreadth", "bimalleolarbreadth", "bitragionchinarc", "bitragionsubmandibulararc",
    "bizygomaticbreadth", "buttockcircumference", "buttockdepth", "buttockheight", "buttockkneelength",
    "buttockpopliteallength", "calfcircumference", "cervicaleheight", "chestbreadth", "chestcircumference",
    "chestdepth", "chestheight", "crotchheight", "crotchlengthomphalion", "crotchlengthposterioromphalion",
    "earbreadth", "earlength", "earprotrusion", "elbowrestheight", "eyeheightsitting", "footbreadthhorizontal",
    "footlength", "forearmcenterofgriplength", "forearmcircumferenceflexed", "forearmforearmbreadth",
    "forearmhandlength", "functionalleglength", "handbreadth", "handcircumference", "handlength", "headbreadth",
    "headcircumference", "headlength", "heelanklecircumference", "heelbreadth", "hipbreadth", "hipbreadthsitting",
    "iliocristaleheight", "interpupillarybreadth", "interscyei", "interscyeii", "kneeheightmidpatella",
    "kneeheightsitting", "lateralfemoralepicondyleheight", "lateralmalleolusheight", "lowerthighcircumference",
    "mentonsellionlength", "neckcircumference", "neckcircumferencebase", "overheadfingertipreachsitting",
    "palmlength", "poplitealheight", "radialestylionlength", "shouldercircumference", "shoulderelbowlength",
    "shoulderlength", "sittingheight", "sleevelengthspinewrist", "sleeveoutseam", "span", "stature",
    "suprasternaleheight", "tenthribheight", "thighcircumference", "thighclearance", "thumbtipreach", "tibialheight",
    "tragiontopofhead", "trochanterionheight", "verticaltrunkcircumferenceusa", "waistbacklength", "waistbreadth",
    "waistcircumference", "waistdepth", "waistfrontlengthsitting", "waistheightomphalion", "weightkg",
    "wristcircumference", "wristheight"};
// clang-format on

constexpr std::optional<std::size_t> find_dimension(std::string_view name) {
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (dimension_names[i] == name) return i;
  return std::nullopt;
}

/// A dimension named in the source. A misspelt name does not compile.
struct Dimension {
  consteval Dimension(const char* name) : index(find_dimension(name).value()) {}

  std::size_t index;
};

constexpr bool is_weight(std::size_t dimension) { return dimension == Dimension("weightkg").index; }

/// One person's measurements, in metres and kilograms. Any may be unknown.
struct Dimensions {
  Dimensions() { values.fill(std::numeric_limits<double>::quiet_NaN()); }

  double operator[](Dimension dimension) const { return values[dimension.index]; }
  double& operator[](Dimension dimension) { return values[dimension.index]; }
  bool knows(std::size_t index) const { return !std::isnan(values[index]); }

  bool operator==(const Dimensions& other) const {
    return std::ranges::equal(values, other.values,
                              [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
  }

  std::array<double, dimension_count> values;
};

}  // namespace crewfit
