#include "study/edit/history.h"

#include "study/keys/read_study.h"
#include "study/keys/write_study.h"

namespace crewfit {

History::History(Study study) {
  std::string text = format_study(study);
  steps_.push_back(std::make_shared<const Step>(Step{std::move(study), std::move(text)}));
}

Result<bool> History::apply(std::string label, const std::function<Status(Study&)>& change, std::uint64_t gesture) {
  Study changed = study();
  if (const Status made = change(changed); !made) return made.error();
  std::string changed_text = format_study(changed);
  if (changed_text == text()) return false;
  Result<Study> read_back = parse_study(changed_text, changed.file, changed.assets);
  if (!read_back) return Error{.what = read_back.error().what};
  steps_.resize(at_ + 1);
  if (gesture != 0 && at_ > 0 && steps_.back()->gesture == gesture) steps_.pop_back();
  // A drag that ends where it began leaves nothing to undo.
  if (changed_text != steps_.back()->text)
    steps_.push_back(
        std::make_shared<const Step>(Step{std::move(*read_back), std::move(changed_text), std::move(label), gesture}));
  if (steps_.size() > step_limit + 1) steps_.erase(steps_.begin());
  at_ = steps_.size() - 1;
  return true;
}

bool History::undo() {
  if (at_ == 0) return false;
  --at_;
  return true;
}

bool History::redo() {
  if (at_ + 1 == steps_.size()) return false;
  ++at_;
  return true;
}

History History::relocated(const Path& file) const {
  History moved = *this;
  if (file == study().file) return moved;
  for (std::shared_ptr<const Step>& step : moved.steps_) {
    Study elsewhere = crewfit::relocated(step->study, file);
    std::string written = format_study(elsewhere);
    step = std::make_shared<const Step>(Step{std::move(elsewhere), std::move(written), step->label});
  }
  return moved;
}

}  // namespace crewfit
