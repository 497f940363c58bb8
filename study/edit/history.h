#pragma once

#include <functional>
#include <memory>

#include "study/document/study.h"

namespace crewfit {

/// A study and the edits that led to it. Copying one is cheap.
class History {
 public:
  static constexpr std::size_t step_limit = 1000;

  explicit History(Study study = {});

  const Study& study() const { return steps_[at_]->study; }
  /// What saving would write.
  const std::string& text() const { return steps_[at_]->text; }

  /// The changed study is written and read back, so it is held to the rules of a file, and is just what a file would
  /// give. If it breaks one, nothing changes. Edits in a row with the same `gesture`, other than 0, are undone as one.
  /// Returns whether anything changed.
  Result<bool> apply(std::string label, const std::function<Status(Study&)>& change, std::uint64_t gesture = 0);

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_label() const { return at_ > 0 ? steps_[at_]->label : ""; }
  std::string redo_label() const { return at_ + 1 < steps_.size() ? steps_[at_ + 1]->label : ""; }
  bool undo();
  bool redo();

  /// Every step as it would be kept in another file.
  History relocated(const Path& file) const;

 private:
  struct Step {
    Study study;
    std::string text;
    std::string label;
    std::uint64_t gesture = 0;
  };

  std::vector<std::shared_ptr<const Step>> steps_;
  std::size_t at_ = 0;
};

}  // namespace crewfit
