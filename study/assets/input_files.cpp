#include "study/assets/input_files.h"

#include "kinematics/anthropometry/column_map.h"
#include "kinematics/formats/acclaim.h"

namespace crewfit {

std::vector<Path> input_files(const Study& study, const Assets& assets) {
  std::vector<Path> files{study.file};
  const auto add = [&](const Path& file) {
    if (std::error_code ignored; std::ranges::count(files, file) == 0 && std::filesystem::exists(file, ignored))
      files.push_back(file);
  };
  const auto add_named = [&](const std::optional<Reference>& name, bool is_survey = false) {
    const Result<Path> file = name && !name->text.empty() ? assets.find(study, *name) : Error{};
    if (!file) return;
    add(*file);
    if (is_survey) add(column_map_file(*file));
    if (const Result<Path> skeleton = extension_of(*file) == ".amc" ? skeleton_file_of(*file) : Error{}) add(*skeleton);
  };
  for (const Reference& name : study.requirements)
    if (const Result<Path> file = requirements_file(study, name)) add(*file);
  for (const ObjectSpec& object : study.objects)
    if (object.use) add_named(object.use->file);
  for (const ObjectSpec& object : study.objects)
    if (object.mesh) add_named(object.mesh->file);
  for (const MemberSpec& member : study.crew) {
    add_named(member.body.survey, true);
    add_named(member.body.population);
    add_named(member.figure);
    for (const TaskSpec& task : member.tasks) {
      add_named(task.play.file);
      add_named(task.play.map);
    }
  }
  for (const Reference& name : study.fit.surveys) add_named(name, true);
  return files;
}

}  // namespace crewfit
