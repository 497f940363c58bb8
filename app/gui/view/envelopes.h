#pragma once

#include "app/gui/session.h"

namespace crewfit {

/// Reach envelopes for the window. They can take seconds, so they are made on a thread of their own, after the
/// answers, and kept for as long as the person and the way that they sit stay the same.
class Envelopes : public QObject {
 public:
  explicit Envelopes(Session& session);
  ~Envelopes() override { stop(); }

  /// Adds the member's if they are ready. Otherwise it starts on them, and the session notifies when they are.
  void add(std::size_t member, const Transform& moved, DrawList& list);

  void stop() {
    delay_.stop();
    progress_->cancel();
  }
  bool is_working() const { return delay_.isActive() || worker_.joinable(); }

 private:
  struct Made {
    std::string key;
    Transform world_from_root;
    PerSide<DrawList::Item> hands;
  };

  void start();

  Session& session_;
  std::vector<Made> made_;  ///< The latest last.
  std::string making_;
  QTimer delay_;  ///< So that the picture is drawn first.
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::jthread worker_;  ///< Last, so that it is joined before anything that it uses is destroyed.
};

}  // namespace crewfit
