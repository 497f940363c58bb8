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

// The columns of ANSUR 1988 that shape the body and that were measured as in ANSUR II. Its chest breadth and its
// trochanterion were not.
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
    {"waistbrthomphalion", "waistbreadth"},
    {"waistcircomphalion", "waistcircumference"},
    {"waistdepthomphalion", "waistdepth"},
    {"wristcircstylion", "wristcircumference"},
});

// NHANES measures the waist at the iliac crest, and ANSUR II at the navel. Its other lengths and girths differ too much
// from ours to be used.
constexpr auto nhanes_codes =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"seqn", "subject"},
                                                                  {"riagendr", "sex"},
                                                                  {"ridageyr", "age"},
                                                                  {"wtmec2yr", "sampleweight"},
                                                                  {"wtmec4yr", "sampleweight"},
                                                                  {"wtmecprp", "sampleweight"},
                                                                  {"wtint2yr", "sampleweight"},
                                                                  {"wtint4yr", "sampleweight"},
                                                                  {"wtintprp", "sampleweight"},
                                                                  {"bmxht", "stature (cm)"},
                                                                  {"bmxwt", "weight (kg)"},
                                                                  {"bmxwaist", "waistcircumference (cm)"},
                                                                  {"bmxhip", "buttockcircumference (cm)"}});

std::optional<Sex> sex_in_name(std::string name) {
  std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == '-' || letter == '.'; }, ' ');
  std::optional<Sex> found;
  for (const std::string_view word : words(name)) {
    const std::optional<Sex> sex = word.size() > 1 ? sex_from_word(word) : std::nullopt;
    if (sex && found && sex != found) return std::nullopt;
    if (sex) found = sex;
  }
  return found;
}

}  // namespace

std::string_view plain_column_name(std::string_view name) {
  const auto* const code =
      std::ranges::find(nhanes_codes, column_key(name), [](const auto& entry) { return entry.first; });
  if (code != nhanes_codes.end()) return code->second;
  const std::size_t number = name.find_first_of("0123456789");
  const std::size_t gap = name.find_first_not_of("0123456789.", number);
  const std::size_t rest = name.find_first_not_of(" _-:)]", gap);
  const bool is_numbered = number <= 3 && rest != std::string_view::npos && (rest > gap || name[gap - 1] == '.');
  return is_numbered ? name.substr(rest) : name;
}

std::optional<std::size_t> dimension_of_column(std::string_view name) {
  name = plain_column_name(name);
  // Brackets may hold a unit that we do not know. The unit is then inferred from the values.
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
  const std::string key = column_key(plain_column_name(name));
  if (key == "sex" || key == "gender") return SurveyColumn::sex;
  if (is_one_of(key, "age ageyears ageinyears ageyrs ageyr agey")) return SurveyColumn::age;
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

std::optional<Sex> sex_of_table(const Path& file, const std::string& sheet) {
  return sex_in_name(sheet) ? sex_in_name(sheet) : sex_in_name(text_of(file.stem()));
}

double oldest_age_in(std::string_view cell) {
  const std::size_t last = cell.find_last_of("0123456789");
  if (last == std::string_view::npos || cell.starts_with('-') || cell.find_first_of("+>") != std::string_view::npos)
    return 0.0;
  const std::size_t first = cell.find_last_not_of("0123456789.,", last) + 1;
  return parse_number(cell.substr(first, std::min(cell.find(',', first), last + 1) - first)).value_or(0.0) -
         (cell.starts_with('<') ? 1 : 0);
}

bool means_missing(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word.empty() || word == "na" || word == "n/a" || word == "#n/a" || word == "nan" || word == "null" ||
         word == "." || word == "-";
}

}  // namespace crewfit
