#include "study/document/find_file.h"

#include <fmt/format.h>

namespace crewfit {

Path library_folder() { return shipped_path("objects"); }

Error error_at(const Study& study, const Origin& origin, std::string what) {
  return {text_of(study.file), origin.place, std::move(what)};
}

Result<Path> find_file(const Study& study, const Reference& file, const std::vector<Path>& more,
                       const std::function<bool(const Path&)>& is_known) {
  std::vector<Path> folders{study.file.parent_path()};
  for (const std::vector<Path>* const list : {&study.assets.folders, &more})
    for (const Path& folder : *list)
      if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  std::vector<std::string> searched;
  searched.reserve(folders.size());
  for (const Path& folder : folders) searched.push_back(folder.empty() ? "." : text_of(folder));
  folders.push_back(library_folder());
  for (const Path& folder : folders) {
    const Path candidate = folder / path_from_text(file.text);
    std::error_code ignored;
    if (std::filesystem::exists(candidate, ignored) || (is_known && is_known(candidate))) return candidate;
  }
  return error_at(study, file.origin, fmt::format("no file \"{}\" in {}", file.text, fmt::join(searched, " or ")));
}

Result<Path> requirements_file(const Study& study, const Reference& name) {
  return find_file(study, name, {shipped_path("requirements")});
}

}  // namespace crewfit
