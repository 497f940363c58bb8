#include "study/keys/study_keys.h"

#include <fmt/format.h>

#include "study/document/find_file.h"
#include "study/document/lookups.h"
#include "study/keys/object_files.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

/// Prefixes the place of each name in the check, so that an error leads from the study into the shared file.
void set_origins(CheckSpec& check, const std::string& way) {
  const auto set = [&](Origin& origin) { origin.place = way + ": " + origin.place; };
  const auto set_target = [&](TargetSpec& target) {
    if (auto* const site = std::get_if<Reference>(&target)) set(site->origin);
  };
  set(check.origin);
  set_target(check.target);
  if (check.seeing) set_target(*check.seeing);
  for (std::size_t i = 0; check.holding && i < all_limbs.size(); ++i)
    if (std::optional<TargetSpec>& held = (*check.holding)[i]) set_target(*held);
  for (std::vector<Reference>* const references : {&check.who, &check.mirror, &check.only, &check.but})
    for (Reference& reference : *references) set(reference.origin);
}

Status add_requirements(const Reference& name, Study& study, std::vector<CheckSpec>& checks) {
  const Result<Path> file = requirements_file(study, name);
  if (!file) return Error{.what = file.error().what};
  Requirements shared;
  const Result<std::string> bytes = read_file(*file, study_size_limit);
  if (Status read = bytes ? Keys::read(*bytes, text_of(*file), keys_of(shared, requirements_keys)) : bytes.error();
      !read)
    return read;
  for (CheckSpec& check : shared.checks) {
    check.shared_from = name.text;
    set_origins(check, fmt::format("{}, in {}", name.origin.place, name.text));
    checks.push_back(std::move(check));
  }
  for (std::size_t i = 0; i < shared.target.size(); ++i)
    study.required_target[i] = std::max(study.required_target[i], shared.target[i]);
  return Done{};
}

/// The shared checks come first in the study, and are not saved with it.
void checks_keys(Keys& keys, Study& study) {
  keys["requirements"]
      .means("Files of checks that several studies share")
      .at_most(100, "a study has at most 100 files of requirements")
      .references(study.requirements);
  std::vector<CheckSpec> shared;
  for (const Reference& name : keys.reads() ? study.requirements : std::vector<Reference>{})
    if (const Status added = add_requirements(name, study, shared); !added)
      keys.expect(false, "requirements", added.error().message());
  std::erase_if(study.checks, [](const CheckSpec& check) { return !check.shared_from.empty(); });
  keys["checks"].always().list(study.checks, check_keys);
  study.checks.insert(study.checks.begin(), shared.begin(), shared.end());
}

void floor_key(Keys& keys, std::optional<double>& floor) {
  double height = floor.value_or(0.0);
  if (keys.is_not("floor", Json::Kind::null, !floor)) {
    keys["floor"].means("The height of a ground plane").length(height);
    floor = height;
  }
  if (keys.is("floor", Json::Kind::null, !floor)) {
    std::optional<std::monostate> none(std::in_place);
    keys["floor"]
        .means("No ground plane")
        .custom(
            none, [] { return schema::of_type("null"); }, [](const JsonReader&) { return std::monostate{}; },
            [](std::monostate) { return Json(); });
    if (keys.reads()) floor.reset();
  }
}

}  // namespace

void version_key(Keys& keys, bool is_required) {
  if (keys.given("crewfit") || (keys.reads() && !keys.in().is(Json::Kind::object)))
    keys.in().expect_version("crewfit", study_format_version);
  keys.keep_error();
  int version = study_format_version;
  Key key = keys["crewfit"].means("The format's version").always();
  (is_required ? key.required() : key).whole(version, {study_format_version, study_format_version});
}

void requirements_keys(Keys& keys, Requirements& requirements) {
  version_key(keys, true);
  keys["$schema"].ignored();
  keys["title"].ignored();
  keys["checks"].list(requirements.checks, check_keys);
  fit_target_key(keys, requirements.target);
}

void cover_keys(Keys& keys, CoverSpec& cover) {
  keys["author"].label("Author").text(cover.author);
  keys["revision"].label("Revision").text(cover.revision);
  keys["logo"].means("A PNG or JPEG file").reference(cover.logo);
}

void study_keys(Keys& keys, Study& study) {
  version_key(keys, true);
  keys["$schema"].text(study.schema);
  keys["title"].text(study.title);
  keys["report_units"].means("For text and pictures").choice(study.report_units, units_names);
  keys["report"].record(study.cover, cover_keys);
  floor_key(keys, study.floor);
  ObjectFiles files(study);
  keys["objects"].always().list(study.objects, [&](Keys& inner, ObjectSpec& object) { files.declare(inner, object); });
  keys["crew"].always().list(study.crew, member_keys);
  checks_keys(keys, study);
  keys["fit"].record(study.fit, fit_keys);
  keys["postures"].list(study.postures, [](Keys& inner, NamedPosture& posture) {
    inner["name"].required().new_name(posture.name);
    posture_keys(inner, posture.stated);
  });
  keys["measures"].list(study.measures, measure_keys);
  keys["strategies"]
      .at_most(100, "a study has at most 100 strategies")
      .list(study.strategies, [&](Keys& inner, Strategy& own) { strategy_keys(inner, own, strategies_of(study)); });
  keys["volumes"].list(study.volumes, volume_keys);
  keys["views"].list(study.views, view_keys);
}

}  // namespace crewfit
