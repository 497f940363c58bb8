#include "kinematics/anthropometry/column_names.h"

#include <utility>

#include "core/base/text.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {
namespace {

struct Alias {
  std::string_view key;
  Dimension dimension;
};

// The columns of ANSUR 1988 that shape the body and that were measured as in ANSUR II. Its chest breadth was not.
constexpr auto ansur_1988_names = std::to_array<Alias>({
    {"abextdepthsit", "abdominalextensiondepthsitting"},
    {"acromionht", "acromialheight"},
    {"acrradllnth", "acromionradialelength"},
    {"anklecirc", "anklecircumference"},
    {"axillaht", "axillaheight"},
    {"insteplnth", "balloffootlength"},
    {"biacromialbrth", "biacromialbreadth"},
    {"armcircbcpsflex", "bicepscircumferenceflexed"},
    {"bideltoidbrth", "bideltoidbreadth"},
    {"buttockcirc", "buttockcircumference"},
    {"buttdepth", "buttockdepth"},
    {"buttkneelnth", "buttockkneelength"},
    {"buttpopliteallnth", "buttockpopliteallength"},
    {"calfcirc", "calfcircumference"},
    {"cervicht", "cervicaleheight"},
    {"chestcirc", "chestcircumference"},
    {"crotchht", "crotchheight"},
    {"eyehtsitting", "eyeheightsitting"},
    {"footbrth", "footbreadthhorizontal"},
    {"footlnth", "footlength"},
    {"forearmcircflexed", "forearmcircumferenceflexed"},
    {"forearmhandlenth", "forearmhandlength"},
    {"handbrthatmetacarpale", "handbreadth"},
    {"handlnth", "handlength"},
    {"headbrth", "headbreadth"},
    {"headlnth", "headlength"},
    {"hipbrth", "hipbreadth"},
    {"hipbrthsitting", "hipbreadthsitting"},
    {"interpupillarydist", "interpupillarybreadth"},
    {"kneehtsitting", "kneeheightsitting"},
    {"lateralfemoralepicondyleht", "lateralfemoralepicondyleheight"},
    {"lateralmalleousht", "lateralmalleolusheight"},
    {"neckcircoverlarynx", "neckcircumference"},
    {"ovrhdsitreach", "overheadfingertipreachsitting"},
    {"poplitealhtsitting", "poplitealheight"},
    {"radialestylionlnth", "radialestylionlength"},
    {"sittinght", "sittingheight"},
    {"suprasternaleht", "suprasternaleheight"},
    {"thighcircproximal", "thighcircumference"},
    {"trochanterionht", "trochanterionheight"},
    {"waistbrthomphalion", "waistbreadth"},
    {"waistcircomphalion", "waistcircumference"},
    {"waistdepthomphalion", "waistdepth"},
    {"wristcircstylion", "wristcircumference"},
});

}  // namespace

std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
  return key;
}

std::optional<std::size_t> dimension_of_column(std::string_view name) {
  // A bare "weight" may be in pounds, so only ANSUR 1988's own spelling is taken.
  if (name == "WEIGHT") return Dimension("weightkg").index;
  const std::string key = column_key(name);
  for (const Alias& alias : ansur_1988_names)
    if (alias.key == key) return alias.dimension.index;
  if (const auto exact = find_dimension(key)) return exact;
  // "Stature (mm)": the unit is found from the values.
  const std::size_t bracket = name.find_first_of("([");
  return bracket == std::string_view::npos ? std::nullopt : find_dimension(column_key(name.substr(0, bracket)));
}

}  // namespace crewfit
