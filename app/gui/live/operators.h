#pragma once

#include <future>

#include "app/gui/session/session.h"
#include "behaviors/live/live_hands.h"
#include "behaviors/live/live_session.h"
#include "behaviors/live/session_log.h"
#include "devices/simulators/simulator.h"

namespace crewfit {

/// The tracked operators of the open study. Each drives one crew member.
class Operators {
 public:
  /// Postures that the device's thread has made since the log last saw one.
  struct Unlogged {
    std::mutex mutex;
    std::vector<std::pair<double, Posture>> postures;
  };

  struct Operator {
    std::string source;
    std::shared_ptr<const StudyRun> run;  ///< As it was at the start, for the log.
    std::optional<SessionLog> log;
    std::shared_ptr<Unlogged> unlogged = std::make_shared<Unlogged>();
    std::unique_ptr<Simulator> simulator;
    std::unique_ptr<LiveSession> session;  ///< Ends before `simulator`, so that it reports no lost connection.
    LiveSession::State state;
    std::vector<PartId> met;
    std::vector<std::string> in_reach;
    double reach_found_at = 0.0;
    std::shared_future<PerSide<DrawList::Item>> envelopes;
  };

  explicit Operators(Session& session) : session_(session) {}

  /// Starts driving `person` from `source`, or from a simulated operator if that is empty.
  Status start(const std::string& person, const std::string& source, const Path& recording);
  void stop(const std::string& person);

  bool is_empty() const { return operators_.empty(); }
  /// The operator who drives `person`, or null.
  const Operator* of(const std::string& person) const;

  /// The log of the person's session, or of their last one, or null.
  const SessionLog* log_of(const std::string& person) const;

  /// Copies the latest postures into the view state. Returns whether anyone has a new collision.
  bool refresh();

  /// Describes the states of the objects that the operators have changed.
  std::vector<std::string> states() const;

 private:
  struct EndedSession {
    std::shared_ptr<const StudyRun> run;
    SessionLog log;
  };

  void catch_up_log(Operator& one) const;
  void show_reach(std::size_t member, Operator& one);

  Session& session_;
  std::map<std::string, Operator> operators_;
  std::map<std::string, EndedSession> ended_;
  std::shared_ptr<const StudyRun> run_;  ///< The run whose world `hands_` refers to.
  std::optional<LiveHands> hands_;
};

}  // namespace crewfit
