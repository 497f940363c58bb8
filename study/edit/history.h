#pragma once

#include <functional>
#include <memory>

#include "study/document/study.h"

namespace crewfit {

/// The undo stack, which holds a whole snapshot of the study for each edit. Copying it is cheap.
class History {
 public:
  static constexpr std::size_t step_limit = 1000;

  explicit History(Study study = {});

  const Study& study() const { return steps_[at_]->study; }
  /// What saving would write.
  const std::string& text() const { return steps_[at_]->text; }

  /// Applies an edit, then writes the study as text and reads it back, so that it is validated exactly as a file is. An
  /// invalid edit changes nothing. Consecutive edits with the same non-zero `gesture` are one undo step. Returns
  /// whether anything changed.
  Result<bool> apply(std::string label, const std::function<Status(Study&)>& change, std::uint64_t gesture = 0);

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_label() const { return at_ > 0 ? steps_[at_]->label : ""; }
  std::string redo_label() const { return at_ + 1 < steps_.size() ? steps_[at_ + 1]->label : ""; }
  bool undo();
  bool redo();

  /// The history with each snapshot's paths rebased on another study file, for Save As.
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
