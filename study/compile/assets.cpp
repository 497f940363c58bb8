#include "study/compile/assets.h"

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "kinematics/anthropometry/population_file.h"

namespace crewfit {
namespace {

template <typename T>
Result<std::shared_ptr<const T>> shared(Result<T> read) {
  if (!read) return read.error();
  return std::make_shared<const T>(std::move(*read));
}

/// A failure is given once and then forgotten, so that a mended file can be tried again.
template <typename Cache, typename Read>
auto cached(Cache& cache, const Path& file, const Read& read) {
  if (!cache.contains(file)) cache.emplace(file, shared(read(file)));
  auto result = cache.at(file);
  if (!result) cache.erase(file);
  return result;
}

}  // namespace

Error error_at(const Study& study, const Origin& origin, std::string what) {
  return {text_of(study.file), origin.place, std::move(what)};
}

Result<Path> Assets::find(const Study& study, const Reference& file) const {
  std::vector<Path> folders{study.file.parent_path()};
  folders.insert(folders.end(), folders_.begin(), folders_.end());
  std::vector<std::string> searched;
  for (const Path& folder : folders) {
    const Path candidate = folder / path_from_text(file.text);
    std::error_code ignored;
    if (std::filesystem::exists(candidate, ignored)) return candidate;
    searched.push_back(folder.empty() ? "." : text_of(folder));
  }
  return error_at(study, file.origin, fmt::format("no file \"{}\" in {}", file.text, fmt::join(searched, " or ")));
}

void Assets::preload_models(const Study& study) {
  std::vector<Path> files;
  for (const ObjectSpec& object : study.objects) {
    if (!object.mesh) continue;
    const Result<Path> file = find(study, object.mesh->file);
    if (!file) return;
    if (!models_.contains(*file) && std::ranges::find(files, *file) == files.end()) files.push_back(*file);
  }
  std::vector<Result<Model>> read(files.size(), Error{});
  parallel_for(files.size(), [&](std::size_t i) { read[i] = import_model(files[i], import_); });
  for (std::size_t i = 0; i < files.size(); ++i) models_.emplace(files[i], shared(std::move(read[i])));
}

Result<std::shared_ptr<const Model>> Assets::model(const Path& file) {
  return cached(models_, file, [&](const Path& path) { return import_model(path, import_); });
}

Result<std::shared_ptr<const Survey>> Assets::survey(const Path& file) { return cached(surveys_, file, read_survey); }

Result<std::shared_ptr<const Population>> Assets::population(const Path& file) {
  return cached(populations_, file, read_population);
}

const LayoutBuild* Assets::layout_for(const Study& study) const {
  const bool same =
      study.file == laid_out_.file && study.floor == laid_out_.floor && study.objects == laid_out_.objects;
  return same && layout_.layout ? &layout_ : nullptr;
}

void Assets::keep_layout(const Study& study, LayoutBuild build) {
  laid_out_ = study;
  layout_ = std::move(build);
}

}  // namespace crewfit
