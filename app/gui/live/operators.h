#pragma once

#include <future>

#include "app/gui/session/session.h"
#include "behaviors/live/live_hands.h"
#include "behaviors/live/live_session.h"
#include "devices/simulators/simulator.h"

namespace crewfit {

/// The live operators of the open study, each of whom drives one of its crew.
class Operators {
 public:
  struct Operator {
    std::string source;
    std::unique_ptr<Simulator> simulator;
    std::unique_ptr<LiveSession> session;
    LiveSession::State state;
    std::vector<PartId> met;
    std::vector<std::string> in_reach;
    double reach_found_at = 0.0;
    std::shared_future<PerSide<DrawList::Item>> envelopes;
  };

  explicit Operators(Session& session) : session_(session) {}

  /// With no source, a simulated operator drives them.
  Status start(const std::string& person, const std::string& source, const Path& recording);
  void stop(const std::string& person);

  bool is_empty() const { return operators_.empty(); }
  /// Null if nobody drives them.
  const Operator* of(const std::string& person) const;

  /// Gives the view their latest postures. Says whether anybody has just run into something.
  bool refresh();

  /// Of the objects that have been worked.
  std::vector<std::string> states() const;

 private:
  void show_reach(std::size_t member, Operator& one);

  Session& session_;
  std::map<std::string, Operator> operators_;
  std::shared_ptr<const StudyRun> run_;  ///< That the hands act in.
  std::optional<LiveHands> hands_;
};

}  // namespace crewfit
