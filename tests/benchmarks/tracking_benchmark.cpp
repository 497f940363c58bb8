#include <benchmark/benchmark.h>

#include "behaviors/live/live_session.h"
#include "devices/protocols/polhemus.h"
#include "devices/transport/link.h"
#include "study/run/demonstration.h"
#include "tests/support/files.h"
#include "tests/support/tracking.h"

namespace crewfit {
namespace {

void reconstruct_frame(benchmark::State& state, Reconstructor::Method method) {
  const VirtualSession session = noisy_session(demonstration());
  OperatorTracker tracker({}, method);
  std::size_t played = 0;
  const auto see_next = [&] {
    const std::size_t round = played % (2 * session.frames.size() - 2);
    tracker.see({static_cast<double>(played++) / 120,
                 session.frames[std::min(round, 2 * session.frames.size() - 2 - round)].places},
                [](double, const Posture&) {});
  };
  while (tracker.reconstructor() == nullptr) see_next();
  while (state.KeepRunning()) see_next();
}
BENCHMARK_CAPTURE(reconstruct_frame, full, Reconstructor::Method::full)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(reconstruct_frame, paper, Reconstructor::Method::paper)->Unit(benchmark::kMicrosecond);

/// From writing a frame's bytes into a pseudo-terminal to having its posture.
void port_to_posture(benchmark::State& state) {
  const VirtualSession session = noisy_session(demonstration(), {.t_pose_seconds = 2});
  const std::unique_ptr<Link> terminal = must(open_pseudo_terminal());
  std::atomic<double> sent = 0.0;
  std::vector<double> delays;
  const auto note = [&](double time, const Posture&) {
    if (time > 1.5) delays.push_back(steady_seconds() - sent);
  };
  std::unique_ptr<LiveSession> live = must(LiveSession::start("polhemus:" + terminal->name(), {.posed = note}));
  while (state.KeepRunning())
    for (const SensorFrame& frame : session.frames) {
      std::string bytes;
      for (const SensorSample& sample : samples_of(frame))
        bytes += encode_polhemus(PolhemusModel::fastrak, {sample.sensor, flip_y_and_z(sample.place)});
      sent = steady_seconds();
      must(terminal->write(bytes));
      pause_for(1.0 / 120, {});
    }
  live.reset();
  std::ranges::sort(delays);
  state.counters["median_ms"] = 1000 * delays.at(delays.size() / 2);
  state.counters["99th_ms"] = 1000 * delays[delays.size() * 99 / 100];
}
BENCHMARK(port_to_posture)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace crewfit
