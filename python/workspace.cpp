#include "python/workspace.h"

#include "analysis/checks/point_reaches.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/scene/packing.h"
#include "reach/volume/volume_mesh.h"
#include "report/results/body_sheet.h"
#include "report/results/fit_tables.h"
#include "report/results/results.h"
#include "report/results/sweep_results.h"
#include "report/results/volume_output.h"
#include "report/wording/fix_wording.h"
#include "study/assets/input_files.h"
#include "study/compile/resolve.h"
#include "study/fit/fix_search.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

constexpr auto transfer_fittings = [](auto& archive, auto& fittings) {
  archive.size(fittings);
  for (auto& fitting : fittings) {
    archive.value(fitting.verdict);
    archive.value(fitting.setting);
    archive.list(fitting.summaries);
  }
};

void add_joints(const Member& who, const Posture& posture, std::vector<double>& numbers) {
  for (const Transform& joint : pose_of(who.body->skeleton, posture))
    numbers.insert(numbers.end(), joint.translation.begin(), joint.translation.end());
}

std::vector<std::string> messages_of(const std::vector<Error>& warnings) {
  std::vector<std::string> messages(warnings.size());
  std::ranges::transform(warnings, messages.begin(), &Error::message);
  return messages;
}

template <typename Enum>
Result<std::optional<Enum>> choice_of(std::span<const std::string_view> names, const std::string& name) {
  const std::optional<Enum> choice = enum_named<Enum>(names, name);
  if (choice || name.empty()) return choice;
  return Error{.what = fmt::format(R"("{}" is not one of {})", name, fmt::join(names, ", "))};
}

Result<std::size_t> member_named(const Study& study, const std::string& who) {
  if (who.empty() && study.crew.size() == 1) return std::size_t{0};
  return index_by_name(study, study.crew, {who, {"who"}}, "crew member");
}

Json people_json(const FitRun& run) {
  Json people = Json::array();
  for (std::size_t i = 0; i < run.roster.people.size(); ++i) {
    const Participant& person = run.roster.people[i];
    const Fitting& fitting = run.trial.fittings[i];
    Json& row = people.items.emplace_back(Json::object({{"subject", person.id},
                                                        {"sex", sex_names[index_of(person.sex)]},
                                                        {"sampleweight", person.weight},
                                                        {"status", verdict_names[index_of(fitting.verdict)]},
                                                        {"fits", fitting.fits()},
                                                        {"seat_x", stated_length(fitting.setting[0])},
                                                        {"seat_z", stated_length(fitting.setting[1])}}));
    for (const std::size_t dimension : main_dimensions())
      row.add(dimension_names[dimension],
              person.dimensions.knows(dimension) ? Json(person.dimensions.values[dimension]) : Json());
  }
  return people;
}

Answer trial_answer(const FitRun& run) {
  const std::span<const Check> checks = std::span(run.trial.checks).first(run.trial.checks.size() - 1);
  Json out = Json::object({{"results", format_fit_results(run, {})},
                           {"checks", Json::array_of(checks, std::mem_fn(&Check::name))},
                           {"people", people_json(run)}});
  if (run.fix)
    out.add("designs",
            Json::array_of(run.fix->designs, [](const TriedDesign& one) { return format_study(one.study); }));
  if (run.has_changed_study()) out.add("chosen", run.fix->chosen);
  Answer answer{.json = format_json(out), .warnings = fit_warnings(run)};
  for (const Fitting& fitting : run.trial.fittings)
    for (std::size_t k = 0; k < checks.size(); ++k)
      answer.numbers.push_back(stated_margin(checks[k], fitting.summaries[k]).value_or(std::nan("")));
  return answer;
}

}  // namespace

Workspace::Workspace(std::vector<Path> asset_folders, int threads)
    : folders_{asset_folders}, threads_(threads), assets_(std::move(asset_folders)) {}

template <typename T>
T Workspace::value_in(const StudySource& source, Result<T> result) {
  if (result) return std::move(*result);
  const bool is_of_the_study = result.error().file == text_of(source.file);
  throw PythonError(source.is_as_saved || !is_of_the_study ? result.error() : without_line(result.error()));
}

template <typename Work>
auto Workspace::with_study(const StudySource& source, const Work& work) {
  const Study study = study_in(source);
  const std::scoped_lock lock(mutex_);
  decltype(work(study)) answer{};
  with_threads(threads_, [&] { answer = work(study); });
  return answer;
}

Study Workspace::study_in(const StudySource& source) const {
  return value_in(source, parse_study(source.text, source.file, folders_));
}

StudyText Workspace::text_in(const StudySource& source) const {
  return {source.file, folders_, value_in(source, parse_json(source.text, text_of(source.file)))};
}

std::string Workspace::plain(const StudySource& source) const {
  study_in(source);
  return format_json(text_in(source).document);
}

std::string Workspace::with_values(const StudySource& source, const std::string& values) const {
  StudyText text = text_in(source);
  for (const Json& value : value_in(source, parse_json(values, "values")).items)
    value_in(source, text.set(value.key, value));
  return format_json(text.document);
}

void Workspace::check_sweep(const StudySource& source, const std::string& values) const {
  std::vector<SweptValue> swept;
  for (const Json& list : value_in(source, parse_json(values, "values")).items) swept.push_back({list.key, list.items});
  value_in(source, sweep_of(text_in(source), swept));
}

std::string Workspace::text_for(const StudySource& source, const Path& file) const {
  return format_study(relocated(study_in(source), file));
}

Answer Workspace::run(const StudySource& source, Progress& progress) {
  return with_study(source, [&](const Study& study) {
    const StudyRun ran = value_in(source, run_study(study, assets_, &progress));
    const World& world = ran.world();
    const Volumes volumes = VolumeMaker(world, ran.assessment.frame, ran.compiled.volumes, &progress).make_all();
    if (progress.is_cancelled()) return Answer{};
    Answer answer{
        .json = format_json(Json::object({{"passed", all_succeeded(ran)}, {"results", format_results(ran, volumes)}})),
        .warnings = messages_of(ran.compiled.warnings)};
    for (std::size_t i = 0; i < world.crew.size(); ++i)
      add_joints(world.crew[i], ran.assessment.posed.figures[i].posture, answer.numbers);
    for (std::size_t i = 0; i < ran.compiled.checks.size(); ++i)
      add_joints(world.crew[ran.compiled.checks[i].member], ran.assessment.results[i].posture, answer.numbers);
    return answer;
  });
}

Answer Workspace::body(const StudySource& source, const std::string& who) {
  return with_study(source, [&](const Study& study) {
    const std::size_t member = value_in(source, member_named(study, who));
    return Answer{format_body_json(value_in(source, compile(study, assets_)).bodies[member])};
  });
}

Answer Workspace::reach(const StudySource& source, const std::string& who, const std::vector<double>& points,
                        const std::string& limb, const std::string& grip, Progress& progress) {
  return with_study(source, [&](const Study& study) {
    const std::size_t member = value_in(source, member_named(study, who));
    const CompiledStudy compiled = value_in(source, compile(study, assets_, &progress));
    const World& world = compiled.world;
    const ReachTarget means =
        value_in(source, resolve_reach(study, *world.layout, Vec3(Vec3::Zero()),
                                       value_in(source, choice_of<LimbId>(limb_names, limb)),
                                       value_in(source, choice_of<Grip>(grip_names, grip)), {"limb and grip"}));
    std::vector<Vec3> targets(points.size() / 3);
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = Vec3(&points[3 * i]);
    const Check check{.member = member, .limb = means.limb, .grip = means.grip};
    Answer answer{.warnings = messages_of(compiled.warnings)};
    Json rows = Json::array();
    for (const CheckResult& result :
         reach_points(world, seat_crew(world, compiled.checks, &progress), check, targets, &progress)) {
      rows.items.push_back(Json::array({verdict_names[index_of(result.verdict)], margin_json(check, result),
                                        result.verdict == Verdict::pass ? "" : cause_names[index_of(result.cause)],
                                        result.cause == Cause::blocked ? world.name_of(result.blocking_part) : ""}));
      add_joints(world.crew[member], result.posture, answer.numbers);
    }
    answer.json = format_json(rows);
    return answer;
  });
}

Answer Workspace::volume(const StudySource& source, Progress& progress) {
  return with_study(source, [&](const Study& study) {
    const CompiledStudy compiled = value_in(source, compile(study, assets_, &progress));
    const Frame frame = seat_crew(compiled.world, compiled.checks, &progress);
    const auto made = VolumeMaker(compiled.world, frame, compiled.volumes, &progress).make(compiled.volumes.size() - 1);
    if (progress.is_cancelled()) return Answer{};
    Answer answer{.json = format_json(volume_result_json(compiled.world, *made)),
                  .warnings = messages_of(compiled.warnings)};
    const Mesh surface = made->tree.is_empty() ? Mesh{} : surface_of(made->tree, [](const Vec3&) { return Colour{}; });
    for (const TriangleIndices& corners : surface.triangles)
      for (const std::uint32_t corner : corners)
        answer.numbers.insert(answer.numbers.end(), surface.positions[corner].begin(), surface.positions[corner].end());
    return answer;
  });
}

Answer Workspace::fit(const StudySource& source, const std::vector<std::string>& parts, bool with_fix,
                      Progress& progress) {
  return with_study(source, [&](const Study& study) {
    if (with_fix) value_in(source, can_fix(study, assets_));
    FitRun tried =
        value_in(source, parts.empty() ? run_fit(study, assets_, &progress) : prepare_fit(study, assets_, &progress));
    if (!parts.empty()) {
      tried.trial = value_in(source, try_in(study, {}, assets_, &progress));
      for (const std::string& part : parts)
        std::ranges::move(unpacked<std::vector<Fitting>>(part, transfer_fittings).value_or(std::vector<Fitting>{}),
                          std::back_inserter(tried.trial.fittings));
      if (tried.trial.fittings.size() != tried.roster.people.size())
        throw PythonError({.what = "the workers did not try the same people; do they have the same build of Crewfit?"});
      sum_up(tried);
    }
    if (with_fix) value_in(source, search_fix(tried, assets_, &progress));
    return trial_answer(tried);
  });
}

std::string Workspace::fit_part(const StudySource& source, std::size_t part, std::size_t count, Progress& progress) {
  return with_study(source, [&](const Study& study) {
    const std::vector<Participant> people = value_in(source, prepare_fit(study, assets_)).roster.people;
    const std::size_t first = people.size() * part / count;
    const auto some = std::span(people).subspan(first, people.size() * (part + 1) / count - first);
    return packed(value_in(source, try_in(study, some, assets_, &progress)).fittings, transfer_fittings);
  });
}

std::size_t Workspace::count_people(const StudySource& source) {
  return with_study(
      source, [&](const Study& study) { return value_in(source, prepare_fit(study, assets_)).roster.people.size(); });
}

Answer Workspace::design(const StudySource& source, bool tries_population, Progress& progress) {
  const Result<Study> study = parse_study(source.text, source.file, folders_);
  const std::scoped_lock lock(mutex_);
  DesignResult result;
  with_threads(threads_, [&] {
    result =
        run_design(study ? study : without_line(study.error()), assets_, tries_population, last_design_, &progress);
  });
  return {.json = format_json(design_json(result)), .warnings = result.warnings};
}

std::vector<std::pair<Path, bool>> Workspace::inputs(const StudySource& source) {
  return with_study(source, [&](const Study& study) {
    std::set<Path> meshes;
    for (const ObjectSpec& object : study.objects)
      if (const Result<Path> file = object.mesh ? assets_.find(study, object.mesh->file) : Error{})
        meshes.insert(*file);
    std::vector<std::pair<Path, bool>> files;
    for (const Path& file : input_files(study, assets_))
      if (file != study.file) files.emplace_back(file, meshes.contains(file));
    return files;
  });
}

std::string Workspace::packed_mesh(const StudySource& source, const Path& file) {
  return with_study(source, [&](const Study& study) {
    const auto user = std::ranges::find_if(study.objects, [&](const ObjectSpec& object) {
      const Result<Path> found = object.mesh ? assets_.find(study, object.mesh->file) : Error{};
      return found && *found == file;
    });
    return pack(*value_in(source, assets_.model(file, user == study.objects.end() ? "" : user->mesh->encoding)));
  });
}

void Workspace::adopt_mesh(const Path& file, const std::string& packed) {
  std::optional<Model> model = unpack_model(packed);
  if (!model) throw PythonError({text_of(file), "", "this mesh was sent by another build of Crewfit"});
  const std::scoped_lock lock(mutex_);
  assets_.adopt(file, std::make_shared<const Model>(std::move(*model)));
}

}  // namespace crewfit
