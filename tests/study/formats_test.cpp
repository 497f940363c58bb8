#include <gmock/gmock.h>

#include <map>
#include <set>

#include "devices/protocols/sensor_table.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/anthropometry/survey.h"
#include "study/crewfit.h"
#include "study/keys/capture_fields.h"
#include "study/keys/read_study.h"
#include "study/keys/schema.h"
#include "study/keys/write_study.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

Path frozen(std::string_view name) { return source_folder() / "tests/frozen/1" / name; }
Json json_in(const Path& file) { return must(parse_json(must(read_file(file, megabyte)), text_of(file))); }

void count_keys(const Json& value, const std::string& path, std::map<std::string, int>& counts) {
  for (const Json& item : value.items) {
    if (!item.key.empty()) ++counts[path + "/" + item.key];
    count_keys(item, item.key.empty() ? path : path + "/" + item.key, counts);
  }
}

TEST(FrozenFormats, EveryKeyOfAStudyOpensAndIsSavedAgain) {
  const Study study = must(read_study(frozen("every_key.json")));
  const std::string saved = format_study(study);
  EXPECT_EQ(must(parse_study(saved, study.file)), study);
  std::map<std::string, int> given;
  std::map<std::string, int> kept;
  count_keys(json_in(study.file), "", given);
  count_keys(must(parse_json(saved, "")), "", kept);
  for (const auto& [path, count] : given) EXPECT_GE(kept[path], count) << path;
  EXPECT_DOUBLE_EQ(study.objects[0].position.z(), 0.0508);
  EXPECT_EQ(study.checks.size(), 15);
}

TEST(FrozenFormats, AStudyRunsWithItsObjectRequirementsSurveyAndPopulation) {
  const StudyRun run = run_file(frozen("study.json"));
  EXPECT_TRUE(all_succeeded(run));
  EXPECT_EQ(result_of(run, "measured", "switch").verdict, Verdict::pass);
  EXPECT_NEAR(run.world().crew[0].body->dimensions["stature"], 1.78, 1e-9);
  EXPECT_NEAR(run.world().crew[1].body->dimensions["stature"], 1.5, 0.002);
}

TEST(FrozenFormats, MapsAndRecordingsOpen) {
  const Survey survey = must(read_survey(frozen("survey.csv")));
  EXPECT_EQ(survey.subjects.at(0).sex, Sex::female);
  EXPECT_NEAR(survey.subjects.at(0).dimensions["weightkg"], 58.967, 0.001);
  EXPECT_FALSE(survey.subjects.at(1).dimensions.knows(Dimension("weightkg").index));
  EXPECT_EQ(must(read_joint_map(frozen("joints.json"))).joints[Role::head].text, "Skull");
  const SensorTable recording = must(read_sensor_table(frozen("recording.csv")));
  ASSERT_EQ(recording.frames.size(), 3);
  EXPECT_EQ(recording.frames[2].places[Sensor::left_hand]->translation, Vec3(0, 0.78, 1.43));
}

TEST(FrozenFormats, ANewerVersionOfEachIsRefusedAsSuch) {
  const Scratch scratch;
  const std::string newer = R"({"crewfit": 2, "novelty": true})";
  const Path file = scratch.write("newer.json", newer);
  const Path user = scratch / "study.json";
  for (const std::string& message :
       {refusal(read_study(file)), refusal(read_joint_map(file)), refusal(parse_column_map(newer, "")),
        refusal(parse_population(R"({"crewfit_population": 2, "novelty": true})", "")),
        refusal(parse_study(R"({"crewfit": 1, "requirements": "newer.json"})", user)),
        refusal(parse_study(R"({"crewfit": 1, "objects": [{"name": "a", "use": "newer.json"}]})", user))})
    EXPECT_THAT(message, HasSubstr("from a newer Crewfit"));
}

TEST(PublicHeader, AnswersAsTheCommandDoes) {
  const Scratch scratch;
  run_crewfit({"run", text_of(frozen("study.json")), "--out", text_of(scratch / "out")});
  const StudyAnswer answer = answer_study(frozen("study.json"));
  EXPECT_TRUE(answer.passed) << answer.error;
  EXPECT_EQ(answer.results, scratch.read("out/results.json"));
  const StudyAnswer absent = answer_study(scratch / "absent.json");
  EXPECT_FALSE(absent.passed);
  EXPECT_THAT(absent.error, HasSubstr("absent.json"));
}

/// Every word that the readers' sources quote: all that could be a key.
std::set<std::string> words_in_the_readers() {
  std::set<std::string> found;
  for (const char* const folder : {"study/document", "reach/volume"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
      const std::string text = entry.is_regular_file() ? must(read_file(entry.path(), megabyte)) : "";
      for (const std::string_view word : split(text, '"'))
        if (!word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_$") == std::string_view::npos)
          found.emplace(word);
    }
  return found;
}

/// Walks the sample beside the schema, and asks the reader at each place which keys it knows.
class KeyProbe {
 public:
  using Wrap = std::function<Json(Json)>;

  KeyProbe() {
    std::map<std::string, int> paths;
    count_keys(schema, "", paths);
    for (const auto& [path, count] : paths) candidates_.insert(path.substr(path.rfind('/') + 1));
  }

  void walk(const Json& value, const Json& form, const Wrap& wrap) {
    if (const Json* const name = form.find("$ref"))
      walk(value, *schema.find("definitions")->find(name->text.substr(name->text.rfind('/') + 1)), wrap);
    if (const Json* const forms = form.find("anyOf"))
      for (const Json& one : forms->items) walk(value, one, wrap);
    if (const Json* const item_form = form.find("items"); item_form && value.kind == Json::Kind::array)
      for (const Json& item : value.items)
        walk(item, *item_form, [&](Json inner) { return wrap(Json::array({std::move(inner)})); });
    const Json* const properties = form.find("properties");
    if (!properties || value.kind != Json::Kind::object) return;
    Json bare = Json::object();
    for (const Json& item : value.items)
      if (item.key != "fit" && (item.items.empty() || item.kind == Json::Kind::object || item.items[0].items.empty()))
        bare.add(item.key, item);
    const auto with = [&](const std::string& key, Json inner) {
      Json changed = bare;
      std::erase_if(changed.items, [&](const Json& item) { return item.key == key; });
      changed.add(key, std::move(inner));
      return wrap(changed);
    };
    for (const std::string& key : candidates_)
      if (!known[properties].contains(key) &&
          refusal(parse_study(format_json(with(key, Json())), frozen("probe.json"))).find("unknown key") ==
              std::string::npos)
        known[properties].insert(key);
    for (const Json& item : value.items)
      if (const Json* const item_form = properties->find(item.key))
        walk(item, *item_form, [&](Json inner) { return with(item.key, std::move(inner)); });
  }

  Json schema = study_schema();
  std::map<const Json*, std::set<std::string>> known;

 private:
  std::set<std::string> candidates_ = words_in_the_readers();
};

TEST(Schema, HasJustTheKeysThatTheReaderKnows) {
  KeyProbe probe;
  probe.walk(json_in(frozen("every_key.json")), probe.schema, [](Json whole) { return whole; });
  const Json since_then =
      must(parse_json(R"({"crewfit": 1, "crew": [{"name": "a", "holding": {"left_hand": [0, 0, 1]}}],
      "objects": [{"name": "a", "mesh": {"file": "a.obj", "split": [{"part": "a"}]}}],
      "checks": [{"reach": {"zone": 1}}]})",
                      "since_then.json"));
  probe.walk(since_then, probe.schema, [](Json whole) { return whole; });
  const std::function<void(const Json&, const std::string&)> compare = [&](const Json& form, const std::string& path) {
    for (const Json& item : form.items) compare(item, path + "/" + item.key);
    if (form.key != "properties") return;
    std::set<std::string> keys;
    for (const Json& item : form.items) keys.insert(item.key);
    EXPECT_THAT(probe.known[&form], testing::ContainerEq(keys)) << path;
  };
  compare(probe.schema, "");
  EXPECT_GT(probe.known.size(), 60);
}

/// By the Python package jsonschema.
ProcessOutcome validate(const Json& schema, const std::vector<Json>& documents) {
  const Scratch scratch;
  std::vector<std::string> arguments{text_of(scratch.write("schema.json", format_json(schema)))};
  for (const Json& document : documents)
    arguments.insert(arguments.end(),
                     {"-i", text_of(scratch.write(std::to_string(arguments.size()), format_json(document)))});
  return run_process("jsonschema", arguments, std::chrono::minutes(1));
}

TEST(Schema, PassesAllThatShipsAndFaultsMistakes) {
  if (validate(study_schema(), {Json()}).end == ProcessOutcome::End::not_started)
    GTEST_SKIP() << "jsonschema is not installed";
  const std::vector<Json> studies{json_in(frozen("every_key.json")),
                                  must(parse_json(format_study(must(read_study(frozen("every_key.json")))), ""))};
  std::map<Path, std::vector<Json>> by_kind{{"", studies}};
  for (const char* const folder : {"data/examples", "data/objects", "tests/field"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / folder)) {
      if (entry.path().extension() == ".json")
        by_kind[entry.path().stem().extension()].push_back(json_in(entry.path()));
    }
  EXPECT_GT(by_kind[".object"].size(), 20);
  for (const ProcessOutcome& outcome :
       {validate(study_schema(), by_kind[""]), validate(smart_object_schema(), by_kind[".object"]),
        validate(requirements_schema(), by_kind[".requirements"])})
    EXPECT_EQ(outcome.exit_status, 0) << outcome.errors;
  for (const char* const mistake :
       {R"({"crewfit": 2})", R"({"crewfit": 1, "crew": [{"name": "a", "harness": "tight"}]})",
        R"({"crewfit": 1, "objects": [{"name": "a", "box": [1, 2]}]})"})
    EXPECT_EQ(validate(study_schema(), {must(parse_json(mistake, ""))}).exit_status, 1) << mistake;
}

}  // namespace
}  // namespace crewfit
