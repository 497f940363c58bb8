#pragma once

#include <map>
#include <memory>

#include "core/scene/import_model.h"
#include "kinematics/anthropometry/population.h"
#include "study/assets/captures.h"
#include "study/assets/shape_cache.h"
#include "study/document/find_file.h"
#include "world/world.h"

namespace crewfit {

/// A compiled layout, with its warnings and its omissions (geometry that is missing from it).
struct LayoutBuild {
  std::shared_ptr<const Layout> layout;
  std::vector<Error> warnings;
  std::vector<Error> omissions;
};

/// Finds and caches the files that a study names, so that recompiling after an edit is quick. Not thread-safe.
class Assets {
 public:
  explicit Assets(std::vector<Path> folders = {}, ImportOptions import = {})
      : folders_(std::move(folders)), import_(std::move(import)) {}

  /// As `find_file`, with this cache's folders searched too.
  Result<Path> find(const Study& study, const Reference& file) const;

  /// Imports all of the study's meshes that are not yet read, several at a time.
  void preload_models(const Study& study, Progress* progress = nullptr);

  /// Replaces the cached model of `file` with one that was imported elsewhere.
  void adopt(const Path& file, std::shared_ptr<const Model> model);

  Result<std::shared_ptr<const Model>> model(const Path& file, const std::string& encoding = "");
  Result<std::shared_ptr<const Survey>> survey(const Path& file);
  Result<std::shared_ptr<const Population>> population(const Path& file);
  /// A population model fitted to the survey. Null if it has too few people.
  std::shared_ptr<const Population> population_of_survey(const Path& file);
  /// The population, with its missing dimensions filled in from the built-in one.
  std::shared_ptr<const Population> extended_population(const std::shared_ptr<const Population>& own);
  Result<std::shared_ptr<const Performance>> performance(const Path& file, const std::vector<JointMapOverride>& maps);
  Result<std::shared_ptr<const RiggedAvatar>> avatar(const Path& file);

  /// The last layout built, if the study's objects and floor are still the same.
  const LayoutBuild* layout_for(const Study& study) const;
  void keep_layout(const Study& study, LayoutBuild build);
  const Scene* last_scene() const { return layout_.layout ? &layout_.layout->scene : nullptr; }

  ShapeCache shapes;
  /// Set by the GUI: an unreadable mesh or a missing part is recorded as an omission, and compiling goes on.
  bool allows_omissions = false;

 private:
  Result<Model> import(const Path& file, const std::string& encoding, Progress* progress = nullptr) const;

  template <typename T>
  using Cache = std::map<Path, Result<std::shared_ptr<const T>>>;

  std::vector<Path> folders_;
  ImportOptions import_;
  std::map<std::string, Cache<Model>> models_;  ///< By the text encoding of their part names.
  Cache<Survey> surveys_;
  Cache<Population> populations_;
  std::map<Path, std::shared_ptr<const Population>> survey_populations_;
  std::map<std::shared_ptr<const Population>, std::shared_ptr<const Population>> extended_populations_;
  Cache<RiggedAvatar> avatars_;
  /// Each capture is cached with the joint maps that it was last read with.
  std::map<Path, std::pair<std::vector<JointMapOverride>, std::shared_ptr<const Performance>>> performances_;
  std::optional<Study> layout_study_;
  LayoutBuild layout_;
};

}  // namespace crewfit
