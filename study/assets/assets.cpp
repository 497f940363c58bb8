#include "study/assets/assets.h"

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "kinematics/anthropometry/population_file.h"
#include "study/document/lookups.h"

namespace crewfit {
namespace {

template <typename T>
Result<std::shared_ptr<const T>> shared(Result<T> read) {
  if (!read) return read.error();
  return std::make_shared<const T>(std::move(*read));
}

/// The canonical path, so that different paths to one file share a cache entry.
Path key_of(const Path& file) {
  std::error_code failure;
  const Path canonical = std::filesystem::weakly_canonical(file, failure);
  return failure ? file : canonical;
}

/// Failures are not kept in the cache, so that a corrected file can be read again.
template <typename Cache, typename Read>
auto cached(Cache& cache, const Path& file, const Read& read) {
  const Path key = key_of(file);
  if (!cache.contains(key)) cache.emplace(key, shared(read(file)));
  auto result = cache.at(key);
  if (!result) cache.erase(key);
  return result;
}

}  // namespace

Result<Path> Assets::find(const Study& study, const Reference& file) const {
  return find_file(study, file, folders_, [&](const Path& candidate) {
    return std::ranges::any_of(models_, [&](const auto& entry) { return entry.second.contains(key_of(candidate)); });
  });
}

Result<Model> Assets::import(const Path& file, const std::string& encoding, Progress* progress) const {
  ImportOptions options = import_;
  options.encoding = encoding;
  return import_model(file, options, progress);
}

void Assets::preload_models(const Study& study, Progress* progress) {
  std::vector<std::pair<Path, std::string>> files;
  for (const ObjectSpec& object : study.objects) {
    if (!object.mesh) continue;
    const Result<Path> file = find(study, object.mesh->file);
    if (!file && !allows_omissions) return;
    const std::string& encoding = object.mesh->encoding;
    if (file && !models_[encoding].contains(key_of(*file)) &&
        std::ranges::count(files, std::pair(*file, encoding)) == 0)
      files.emplace_back(*file, encoding);
  }
  std::vector<Result<Model>> read(files.size(), Error{});
  parallel_for(files.size(), [&](std::size_t i) { read[i] = import(files[i].first, files[i].second, progress); });
  for (std::size_t i = 0; i < files.size(); ++i)
    if (read[i] || !is_cancelled(progress))
      models_[files[i].second].emplace(key_of(files[i].first), shared(std::move(read[i])));
}

Result<std::shared_ptr<const Model>> Assets::model(const Path& file, const std::string& encoding) {
  Cache<Model>& models = models_[encoding];
  // The GUI recompiles after every edit, so it keeps failures cached rather than import a bad file each time.
  if (const auto known = models.find(key_of(file)); known != models.end() && allows_omissions) return known->second;
  return cached(models, file, [&](const Path& path) { return import(path, encoding); });
}

void Assets::adopt(const Path& file, std::shared_ptr<const Model> model) {
  for (auto& [encoding, models] : models_) models.erase(key_of(file));
  Cache<Model>& models = models_[model->encoding];
  models.emplace(key_of(file), std::move(model));
  layout_study_.reset();
}

Result<std::shared_ptr<const Survey>> Assets::survey(const Path& file) { return cached(surveys_, file, read_survey); }

Result<std::shared_ptr<const Population>> Assets::population(const Path& file) {
  return cached(populations_, file, read_population);
}

std::shared_ptr<const Population> Assets::population_of_survey(const Path& file) {
  const auto [entry, is_new] = survey_populations_.try_emplace(key_of(file));
  if (const Result<std::shared_ptr<const Survey>> people = survey(file); is_new && people)
    if (const auto fitted = shared(fit_population(std::span(people->get(), 1)))) entry->second = *fitted;
  return entry->second;
}

std::shared_ptr<const Population> Assets::extended_population(const std::shared_ptr<const Population>& own) {
  std::shared_ptr<const Population>& known = extended_populations_[own];
  if (known) return known;
  Population whole = *own;
  for (const Sex sex : both_sexes)
    if (own->of(sex).people > 0) whole.sexes[sex] = extended(own->of(sex), shipped_population().of(sex));
  return known = std::make_shared<const Population>(std::move(whole));
}

Result<std::shared_ptr<const Performance>> Assets::performance(const Path& file,
                                                               const std::vector<JointMapOverride>& maps) {
  auto& [known_maps, known] = performances_[key_of(file)];
  if (known && known_maps == maps) return known;
  Result<std::shared_ptr<const Performance>> read = shared(read_performance(file, maps, import_));
  if (read) performances_[key_of(file)] = {maps, *read};
  return read;
}

Result<std::shared_ptr<const RiggedAvatar>> Assets::avatar(const Path& file) {
  return cached(avatars_, file, [&](const Path& path) { return read_avatar(path, import_); });
}

const LayoutBuild* Assets::layout_for(const Study& study) const {
  const bool same = layout_study_ && study.file == layout_study_->file && study.floor == layout_study_->floor &&
                    study.report_units == layout_study_->report_units && study.objects == layout_study_->objects &&
                    portable_object_names(study) == portable_object_names(*layout_study_);
  return same ? &layout_ : nullptr;
}

void Assets::keep_layout(const Study& study, LayoutBuild build) {
  layout_study_ = study;
  layout_ = std::move(build);
}

}  // namespace crewfit
