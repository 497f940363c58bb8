#pragma once

#include <set>

#include "world/frame.h"

namespace crewfit {

/// What a live operator has reached, missed and bumped. Someone with a seat is logged only while they are in it. The
/// world must outlive this.
class SessionLog {
 public:
  struct Event {
    enum class Kind : std::uint8_t { reached, bumped };

    Kind kind = Kind::reached;
    double time = 0.0;  ///< Seconds from the first posture.
    std::string what;   ///< The control or the part.
    std::string_view with;
  };

  /// A control that was to be worked, and the nearest that a hand has come to it, in metres.
  struct Miss {
    std::string control;
    std::optional<double> nearest;
  };

  /// `frame` has the member at rest, and `expected` are indices of the controls that they are to work.
  SessionLog(const World& world, Frame frame, std::size_t member, std::vector<std::size_t> expected);

  /// `places` are the movers', if any has moved.
  void see(double time, const Posture& posture, std::span<const Transform> places = {});

  const std::vector<Event>& events() const { return events_; }
  std::vector<Miss> misses() const;

  void note_dropout(std::string what) { dropout_ = std::move(what); }
  /// Why the log cannot tell what was missed or bumped, or nothing.
  std::string why_incomplete() const;

 private:
  std::set<PartId> touch_controls(double time, const Pose& pose);

  const World* world_;
  Frame frame_;
  std::size_t member_;
  std::vector<std::size_t> expected_;
  std::set<PartId> rested_on_;

  std::optional<double> first_time_;
  double last_time_ = -any_depth;
  std::vector<double> nearest_;  ///< For each control.
  std::set<std::pair<std::size_t, Side>> touching_;
  std::map<PartId, double> last_bumped_;
  std::vector<Event> events_;
  std::string dropout_;
};

constexpr std::array<std::string_view, 2> session_event_names{"reached", "bumped"};

}  // namespace crewfit
