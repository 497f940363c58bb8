#include "kinematics/anthropometry/column_names.h"

#include <utility>

#include "core/base/text.h"
#include "core/io/column_label.h"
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

std::optional<std::size_t> dimension_of_column(std::string_view name) {
  // What is in brackets may be a unit that we do not know. It is then found from the values.
  for (const std::string& key :
       {column_key(name), label_of(name).key, column_key(name.substr(0, name.find_first_of("([")))}) {
    if (key == "weight") return Dimension("weightkg").index;
    for (const Alias& alias : ansur_1988_names)
      if (alias.key == key) return alias.dimension.index;
    if (const auto exact = find_dimension(key)) return exact;
  }
  return std::nullopt;
}

std::optional<SurveyColumn> other_column(std::string_view name) {
  const std::string key = column_key(name);
  if (key == "sex" || key == "gender") return SurveyColumn::sex;
  if (key == "sampleweight" || key == "samplingweight" || key == "surveyweight") return SurveyColumn::sample_weight;
  if (key == "subjectid" || key == "subject" || key == "subjectnumber" || key == "id") return SurveyColumn::subject;
  return std::nullopt;
}

std::optional<Sex> sex_from_word(std::string_view word) {
  const std::string key = column_key(word);
  if (key == "f" || key == "female" || key == "females" || key == "woman" || key == "women") return Sex::female;
  if (key == "m" || key == "male" || key == "males" || key == "man" || key == "men") return Sex::male;
  return std::nullopt;
}

bool means_missing(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "nan" || word == "null" ||
         word == "." || word == "-";
}

}  // namespace crewfit
