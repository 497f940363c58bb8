#include <fmt/format.h>

#include <csignal>

#include "app/cli/log.h"
#include "app/cli/study_commands.h"
#include "behaviors/live/live_session.h"
#include "behaviors/live/virtual_sensors.h"
#include "core/base/text.h"
#include "devices/simulators/simulator.h"
#include "devices/transport/vrpn_server.h"
#include "report/export/exports.h"
#include "report/wording/session_wording.h"
#include "study/assets/captures.h"
#include "study/assets/recordings.h"
#include "study/run/demonstration.h"
#include "study/run/live_setup.h"

namespace crewfit {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

/// Waits for --seconds, or until Ctrl+C.
void run_for_a_while(const LiveArguments& live) {
  for (const int signal : {SIGINT, SIGTERM})
    std::ignore = std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
  std::ignore = std::fflush(stdout);
  const double end = steady_seconds() + live.seconds.value_or(any_depth);
  while (is_interrupted == 0 && steady_seconds() < end) pause_for(0.02, {});
}

/// The member of --study whom the operator drives.
struct Driven {
  std::shared_ptr<const StudyRun> run;
  std::size_t member = 0;
  OperatorTracker::Avatar avatar;
  SessionLog log;
};

Result<std::optional<Driven>> driven_member(Arguments arguments) {
  if (arguments.live.study.empty()) return std::optional<Driven>();
  arguments.input = arguments.live.study;
  const Result<std::shared_ptr<const StudyRun>> run = run_named_study(arguments);
  if (!run) return run.error();
  const std::vector<std::string> names = names_of((*run)->world().crew);
  const auto member =
      static_cast<std::size_t>(arguments.who.empty() ? 0 : std::ranges::find(names, arguments.who) - names.begin());
  if (member >= names.size())
    return Error{arguments.input, "--who",
                 fmt::format(R"(there is no crew member "{}"{})", arguments.who, suggestion(arguments.who, names))};
  return std::optional(Driven{*run, member, avatar_of(**run, member), session_log_for(**run, member)});
}

std::optional<OperatorTracker::Avatar> avatar_in(const std::optional<Driven>& driven) {
  return driven ? std::optional(driven->avatar) : std::nullopt;
}

struct TrackingResult {
  TrackedMotion tracked;
  std::size_t frames = 0;  ///< Counted apart: a device's frames are stored only for --out, to bound memory.
};

Result<TrackingResult> track_file(Source& source, const LiveArguments& live, std::optional<Driven>& driven) {
  MountCorrector mount_corrector(source);
  if (const Status understood = source.finish(); !understood) return understood.error();
  Result<SensorTable> table = read_sensor_table(path_from_text(source.address()));
  if (!table) return table.error();
  if (table->shortfall) log_warning(*table->shortfall);
  const double end = table->frames.front().time + live.seconds.value_or(any_depth);
  std::vector<SensorFrame> frames;
  for (const SensorFrame& frame : std::exchange(table->frames, {}))
    if (frame.time <= end) mount_corrector.see(frame, [&](const SensorFrame& moved) { frames.push_back(moved); });
  if (frames.empty()) return no_t_pose(source.address(), mount_corrector.wait_reason());
  std::string copy(sensor_table_header);
  for (std::size_t i = 0; i < frames.size() && !live.recording.empty(); ++i) copy += format_sensor_rows(frames[i]);
  if (const Status written = live.recording.empty() ? Done{} : write_file(path_from_text(live.recording), copy);
      !written)
    return written.error();
  Result<TrackedMotion> tracked =
      track_frames(frames, source.address(), Reconstructor::Method::full, avatar_in(driven));
  if (!tracked) return tracked.error();
  const std::size_t count = tracked->times.size();
  for (std::size_t i = 0; driven && i < count; ++i) driven->log.see(tracked->times[i], tracked->postures[i]);
  return TrackingResult{std::move(*tracked), count};
}

Result<TrackingResult> track_device(const Source& source, const Arguments& arguments, std::optional<Driven>& driven) {
  TrackedMotion tracked;
  std::size_t frames = 0;
  const auto keep = [&](double time, const Posture& posture) {
    ++frames;
    if (driven) driven->log.see(time, posture);
    if (arguments.out.empty()) return;
    tracked.times.push_back(time);
    tracked.postures.push_back(posture);
  };
  Result<std::unique_ptr<LiveSession>> session =
      LiveSession::start(source.text(), {.avatar = avatar_in(driven),
                                         .posed = keep,
                                         .troubled = log_warning,
                                         .recording = path_from_text(arguments.live.recording)});
  if (!session) return session.error();
  run_for_a_while(arguments.live);
  const LiveSession::State state = (*session)->state();
  session->reset();
  if (state.recording_failure) return *state.recording_failure;
  if (state.frames == 0)
    return Error{source.text(), "",
                 "no samples came" + (state.health.error == "starting" ? "" : ": " + state.health.error)};
  if (state.health.faults > 0)
    log_warning(
        {source.text(), "", fmt::format("{} malformed records or packets were passed over", state.health.faults)});
  const Error no_pose = no_t_pose(source.text(), state.wait_reason);
  if (!state.body && (driven || !arguments.out.empty())) return no_pose;
  if (!state.body) log_warning(no_pose);
  tracked.body = state.body;
  if (state.dropout) tracked.shortfall = state.dropout->in(source.text());
  return TrackingResult{std::move(tracked), frames};
}

std::string tracking_summary(const Arguments& arguments, const TrackingResult& followed,
                             const std::optional<Driven>& driven) {
  const std::shared_ptr<const Body>& body = followed.tracked.body;
  if (arguments.json) {
    Json out = Json::object(
        {{"frames", followed.frames}, {"stature", body ? Json(rounded(body->dimensions["stature"], 4)) : Json()}});
    if (driven) add_session(out, driven->log);
    return format_json(out);
  }
  if (driven)
    return fmt::format("Drove {} for {} frames.\n{}", driven->run->world().crew[driven->member].name, followed.frames,
                       session_text(driven->log, arguments.units_or(driven->run->compiled.units)));
  return body ? fmt::format("Followed an operator of {} for {} frames.\n",
                            format_length(body->dimensions["stature"], Units::millimetres), followed.frames)
              : "";
}

Result<std::vector<SensorFrame>> simulated_frames(const Arguments& arguments) {
  const LiveArguments& live = arguments.live;
  const Result<std::optional<Driven>> driven = driven_member(arguments);
  if (!driven) return driven.error();
  if (*driven) return demonstration_for(*(*driven)->run, (*driven)->member, live.t_pose_seconds);
  const Result<Performance> performance =
      arguments.input.empty() ? demonstration() : read_performance(path_from_text(arguments.input));
  if (!performance) return performance.error();
  return virtual_session(*performance, {live.t_pose_seconds, live.has_feet, arguments.seed}).frames;
}

}  // namespace

CommandResult track_command(const Arguments& arguments) {
  const Path out = path_from_text(arguments.out);
  if (!out.empty() && extension_of(out) != ".csv") return Error{arguments.out, "", "the name must end in .csv"};
  Source source(arguments.live.sources.front());
  for (const std::string& written : {arguments.out, arguments.live.recording, arguments.live.log})
    if (std::error_code absent; source.kind() == "file" && std::filesystem::equivalent(path_from_text(source.address()),
                                                                                       path_from_text(written), absent))
      return Error{written, "", "this is the table that is being read, and it would be lost"};
  const Path log_file = path_from_text(arguments.live.log);
  if (const Status writable = log_file.empty() ? Done{} : check_writable(log_file); !writable) return writable.error();
  Result<std::optional<Driven>> driven = driven_member(arguments);
  if (!driven) return driven.error();
  const Result<TrackingResult> followed =
      source.kind() == "file" ? track_file(source, arguments.live, *driven) : track_device(source, arguments, *driven);
  if (!followed) return followed.error();
  const TrackedMotion& tracked = followed->tracked;
  if (tracked.shortfall) log_warning(*tracked.shortfall);
  if (tracked.shortfall && *driven) (*driven)->log.note_dropout(tracked.shortfall->what);
  if (const Status written = out.empty() ? Done{}
                                         : write_joint_table(out, {.name = "operator", .body = tracked.body},
                                                             tracked.times, tracked.postures);
      !written)
    return written.error();
  if (const Status written = log_file.empty() ? Done{} : write_file(log_file, format_session_table((*driven)->log));
      !written)
    return written.error();
  print(tracking_summary(arguments, *followed, *driven));
  return Outcome::passed;
}

CommandResult serve_command(const Arguments& arguments) {
  const LiveArguments& live = arguments.live;
  const Result<std::unique_ptr<VrpnServer>> server = VrpnServer::listen(live.address, live.port, live.sources.size());
  if (!server) return server.error();
  std::deque<Feed> feeds;
  Json sources = Json::array();
  std::string text;
  for (const std::string& given : live.sources) {
    Source source(given);
    std::unique_ptr<Device> device = make_device(source);
    if (const Status understood = source.finish(); !understood) return understood.error();
    sources.items.emplace_back(fmt::format("vrpn:Tracker{}@{}:{}", feeds.size(), live.address, (*server)->port()));
    text += fmt::format("Serving {} as {}\n", given, sources.items.back().text);
    feeds.emplace_back(
        given, std::move(device),
        [&server, tracker = feeds.size()](const Readings& readings) { (*server)->publish(tracker, readings); },
        log_warning);
  }
  print(arguments.json ? format_json(Json::object({{"sources", sources}})) : text);
  run_for_a_while(live);
  return Outcome::passed;
}

CommandResult simulate_command(const Arguments& arguments) {
  const LiveArguments& live = arguments.live;
  Result<std::vector<SensorFrame>> frames = simulated_frames(arguments);
  if (!frames) return frames.error();
  const SimulatedFaults faults{live.noise, live.delay, live.drop_outs, live.lost_bytes, arguments.seed};
  if (!arguments.out.empty()) {
    Random random(arguments.seed);
    std::erase_if(*frames, [&](const SensorFrame& frame) { return frame.time > live.seconds.value_or(any_depth); });
    std::string table(sensor_table_header);
    for (const SensorFrame& frame : *frames) table += format_sensor_rows(with_noise(frame, live.noise, random));
    if (const Status written = write_file(path_from_text(arguments.out), table); !written) return written.error();
    print(arguments.json ? format_json(Json::object({{"source", "file:" + arguments.out}}))
                         : fmt::format("Wrote {}\n", arguments.out));
    return Outcome::passed;
  }
  const Result<std::unique_ptr<Simulator>> simulator = Simulator::start(live.device, std::move(*frames), faults);
  if (!simulator) return simulator.error();
  print(arguments.json ? format_json(Json::object({{"source", (*simulator)->source()}}))
                       : fmt::format("Simulating {}\n", (*simulator)->source()));
  run_for_a_while(live);
  return Outcome::passed;
}

}  // namespace crewfit
