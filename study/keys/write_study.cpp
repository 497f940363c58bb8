#include "study/keys/write_study.h"

#include "study/document/find_file.h"
#include "study/keys/object_files.h"
#include "study/keys/study_keys.h"

namespace crewfit {
namespace {

void redirect_object(ObjectSpec& object, const std::function<void(Reference&)>& redirect) {
  if (object.mesh) redirect(object.mesh->file);
  if (!object.use) return;
  ObjectSpec used = *object.use->object;
  if (used.mesh) redirect(used.mesh->file);
  redirect(object.use->file);
  object.use->object = std::make_shared<const ObjectSpec>(std::move(used));
}

}  // namespace

std::string format_study(const Study& study) {
  Json out = record_json(study, study_keys);
  Json& objects = *std::ranges::find(out.items, "objects", &Json::key);
  for (std::size_t i = 0; i < study.objects.size(); ++i) leave_out_used_keys(objects.items[i], study.objects[i]);
  return format_json(out);
}

std::string format_smart_object(const Study& study, ObjectSpec object, const Path& file) {
  std::error_code ignored;
  if (const Result<Path> mesh = object.mesh ? find_file(study, object.mesh->file) : Result<Path>(Error{});
      mesh && mesh->parent_path() != library_folder())
    object.mesh->file.text =
        text_of(std::filesystem::proximate(*mesh, std::filesystem::absolute(file, ignored).parent_path(), ignored));
  object.parent.reset();
  object.position = object.rotation = Vec3::Zero();
  object.use.reset();
  return format_json(record_json(object, [](Keys& keys, ObjectSpec& own) { ObjectFiles::declare_file(keys, own); }));
}

Study relocated(Study study, const Path& new_file) {
  std::error_code ignored;
  const Path new_folder = std::filesystem::absolute(new_file, ignored).parent_path();
  const auto redirect = [&](Reference& file) {
    // A file that is not beside the study was found among the assets, and will be again.
    const Path found = study.file.parent_path() / path_from_text(file.text);
    if (std::filesystem::exists(found, ignored))
      file.text = text_of(std::filesystem::proximate(found, new_folder, ignored));
  };
  for (ObjectSpec& object : study.objects) redirect_object(object, redirect);
  for (MemberSpec& member : study.crew) {
    if (member.body.survey) redirect(*member.body.survey);
    if (member.body.population) redirect(*member.body.population);
    if (member.figure) redirect(*member.figure);
    for (TaskSpec& task : member.tasks) {
      if (task.verb == Verb::play) redirect(task.play.file);
      if (task.play.map) redirect(*task.play.map);
    }
  }
  if (study.cover.logo) redirect(*study.cover.logo);
  std::ranges::for_each(study.requirements, redirect);
  std::ranges::for_each(study.fit.surveys, redirect);
  study.file = new_file;
  return study;
}

Status save_study(const Study& study) { return write_file(study.file, format_study(study)); }

}  // namespace crewfit
