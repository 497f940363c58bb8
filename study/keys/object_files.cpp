#include "study/keys/object_files.h"

#include <fmt/format.h>

#include "study/document/find_file.h"

namespace crewfit {
namespace {

constexpr std::uintmax_t object_file_size_limit = 16 * megabyte;
constexpr std::size_t deepest_use = 16;

/// Prefixes the place of each name with the way to it, so that an error leads from the `use` into its file.
void set_origins(ObjectSpec& object, const Origin& origin) {
  const auto set_one = [&](Reference& reference) {
    reference.origin.place = origin.place + ": " + reference.origin.place;
  };
  const auto set = [&](std::vector<Reference>& references) { std::ranges::for_each(references, set_one); };
  if (object.parent) set_one(*object.parent);
  if (object.seat) set(object.seat->parts);
  for (MovingPartSpec& moving : object.moving_parts) set(moving.parts);
  for (SiteSpec& site : object.sites) {
    if (site.part) set_one(*site.part);
    if (site.on) set_one(*site.on);
  }
  if (!object.mesh) return;
  set_one(object.mesh->file);
  for (PartSplit& split : object.mesh->split) set_one(split.part);
  for (std::vector<Reference>* const list : {&object.mesh->hide, &object.mesh->see_through, &object.mesh->invisible})
    set(*list);
}

/// Starts the object from the file that it uses, if any.
void use_key(Keys& keys, ObjectSpec& object, const std::function<ObjectFiles::Used(const Reference&)>& used) {
  std::optional<Reference> file = object.use ? std::optional(object.use->file) : std::nullopt;
  keys["use"].means("A smart object's file").reference(file);
  if (!keys.given("use") || keys.in().first_error()) return;
  const ObjectFiles::Used read = used(*file);
  if (read) {
    const std::string name = object.name;
    object = **read;
    object.name = name;
    object.use = {*file, *read};
  } else {
    keys.in()["use"].fail(read.error().message());
  }
}

}  // namespace

void ObjectFiles::declare_file(Keys& keys, ObjectSpec& object, const std::function<Used(const Reference&)>& used) {
  version_key(keys, false);
  keys["$schema"].ignored();
  keys["name"].ignored();
  use_key(keys, object, used);
  object.use.reset();
  object_keys(keys, object);
}

void ObjectFiles::declare(Keys& keys, ObjectSpec& object) {
  keys["name"].required().new_name(object.name);
  use_key(keys, object, [&](const Reference& name) {
    if (!files_.contains(name.text)) files_.emplace(name.text, read_file_of(name, {}));
    return files_.at(name.text);
  });
  object_keys(keys, object);
}

ObjectFiles::Used ObjectFiles::read_file_of(const Reference& name, std::vector<Path> users) const {
  const Result<Path> file = find_file(study_, name);
  if (!file) return Error{.what = file.error().what};
  std::error_code ignored;
  if (std::ranges::any_of(users, [&](const Path& user) { return std::filesystem::equivalent(user, *file, ignored); }))
    return Error{.what = fmt::format("\"{}\" includes itself", name.text)};
  if (users.size() == deepest_use)
    return Error{.what = fmt::format("smart objects use one another more than {} deep", deepest_use)};
  users.push_back(*file);
  // What it names is looked for in its own folder first. The name is kept short if the study finds the same file by it.
  const auto rebased = [&](Reference own) {
    const Path beside = file->parent_path() / path_from_text(own.text);
    if (!std::filesystem::exists(beside, ignored)) return own;
    own.text = text_of(path_from_text(name.text).parent_path() / path_from_text(own.text));
    const Result<Path> found = find_file(study_, own);
    if (!found || !std::filesystem::equivalent(*found, beside, ignored))
      own.text = text_of(std::filesystem::absolute(beside, ignored));
    return own;
  };
  ObjectSpec object;
  bool has_own_mesh = false;
  const auto declare_all = [&](Keys& keys) {
    has_own_mesh = keys.given("mesh");
    declare_file(keys, object, [&](const Reference& used) { return read_file_of(rebased(used), users); });
  };
  const Result<std::string> bytes = read_file(*file, object_file_size_limit);
  if (const Status read = bytes ? Keys::read(*bytes, text_of(*file), declare_all) : bytes.error(); !read)
    return read.error();
  set_origins(object, {fmt::format("{}, in {}", name.origin.place, name.text)});
  if (has_own_mesh) object.mesh->file = rebased(object.mesh->file);
  return std::make_shared<const ObjectSpec>(std::move(object));
}

void leave_out_used_keys(Json& json, const ObjectSpec& object) {
  if (!object.use) return;
  const Json used = record_json(*object.use->object, object_keys);
  const bool stands_alone =
      std::ranges::any_of(used.items, [&](const Json& item) { return json.find(item.key) == nullptr; });
  std::erase_if(json.items, [&](const Json& item) {
    const Json* const same = used.find(item.key);
    return stands_alone ? item.key == "use" : same != nullptr && format_json(*same) == format_json(item);
  });
}

}  // namespace crewfit
