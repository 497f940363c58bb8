#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fmt/ranges.h>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include "behaviors/live/live_session.h"
#include "devices/protocols/flock.h"
#include "devices/protocols/vrpn.h"
#include "devices/simulators/flock_emulator.h"
#include "devices/simulators/simulator.h"
#include "devices/transport/link.h"
#include "devices/transport/vrpn_server.h"
#include "study/run/demonstration.h"
#include "tests/support/files.h"
#include "tests/support/tracking.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

const VirtualSession& demonstrated() {
  static const VirtualSession session = noisy_session(demonstration());
  return session;
}

/// The T-pose alone, for as long as anybody listens.
std::vector<SensorFrame> held_t_pose() { return {demonstrated().frames.begin(), demonstrated().frames.begin() + 100}; }

bool comes_true(const std::function<bool()>& condition) {
  for (const double end = steady_seconds() + 30; steady_seconds() < end; pause_for(0.02, {}))
    if (condition()) return true;
  return false;
}

void expect_the_operator_from(const std::string& source) {
  const std::unique_ptr<LiveSession> session = must(LiveSession::start(source));
  ASSERT_TRUE(comes_true([&] { return session->state().body != nullptr; }))
      << source << session->state().wait_reason << session->state().health.error;
  const LiveSession::State state = session->state();
  EXPECT_NEAR(state.body->dimensions["stature"], 1.755, 0.02) << source;
  const Vec3 palm =
      pose_of(state.body->skeleton, state.posture)[Joint::l_wrist] * usual_site(*state.body, Sensor::left_hand);
  EXPECT_LT((palm - demonstrated().frames[0].places[Sensor::left_hand]->translation).norm(), 0.01) << source;
}

TEST(LiveSessions, FromASimulatedFlockThroughATerminalAndTheServerToAPosture) {
  const std::unique_ptr<Simulator> simulator = must(Simulator::start("flock", held_t_pose(), {.lost_bytes = 0.001}));
  const std::unique_ptr<VrpnServer> server = must(VrpnServer::listen(loopback, 0, 1));
  Source source(simulator->source());
  const Feed feed("flock", make_device(source), [&](const Readings& readings) { server->publish(0, readings); });
  const std::unique_ptr<Link> never_reads = must(open_tcp(loopback, server->port()));
  expect_the_operator_from(fmt::format("vrpn:Tracker0@127.0.0.1:{}", server->port()));
}

TEST(LiveSessions, EveryOtherDeviceGivesTheSameOperator) {
  const std::string free_port = must(listen_udp(loopback, 0))->name();
  for (const auto& [device, options] :
       std::vector<std::pair<std::string, std::string>>{{"polhemus", ""},
                                                        {"polhemus?model=liberty", ""},
                                                        {"vmc:" + free_port, ""},
                                                        {"flock", "&mode=point&format=matrix"}})
    expect_the_operator_from(must(Simulator::start(device, held_t_pose()))->source() + options);
}

TEST(LiveSessions, SensorsWornElsewhereGiveTheSameOperatorWhenToldWhere) {
  std::vector<SensorFrame> frames = held_t_pose();
  const PerSensor<Vec3> shifts{{Vec3(0.13, 0, -0.11), Vec3(0.24, 0, 0), Vec3(0, -0.06, 0.04), Vec3(0, 0.06, 0.04)}};
  for (SensorFrame& frame : frames)
    for (std::size_t i = 0; i < needed_sensors; ++i) frame.places.items[i]->translation += shifts.items[i];
  expect_the_operator_from(must(Simulator::start("vrpn:0", frames))->source() +
                           "?head=headset&waist=buckle&hands=0,-0.06,0.04");
  EXPECT_THAT(refusal(LiveSession::start("vmc:0?head=nose")), HasSubstr("one of crown, forehead, headset"));
}

TEST(LiveSessions, AFlockWithAPortForEachBirdGivesTheSameOperator) {
  std::vector<std::unique_ptr<Link>> ports;
  constexpr std::size_t count = 6;
  std::vector<std::string> names(count);
  for (std::string& name : names) name = ports.emplace_back(must(open_pseudo_terminal()))->name();
  const std::jthread birds([&, samples = samples_of(held_t_pose().front())](const std::stop_token& stop) {
    FlockEmulator master(count, true);
    std::array<bool, count> is_streaming{};
    while (pause_for(0.01, stop))
      for (std::size_t i = 0; i < count; ++i) {
        const Result<std::string_view> heard = ports[i]->read(0.0001);
        std::string reply = heard && i == 0 ? master.receive(*heard) : "";
        is_streaming[i] |= heard && *heard == "@";
        if (is_streaming[i] && i < samples.size())
          reply += encode_flock({FlockFormat::position_quaternion, 144}, flip_y_and_z(samples[i].place), 0);
        std::ignore = ports[i]->write(reply);
      }
  });
  expect_the_operator_from(fmt::format("flock:{}?hemisphere=upper", fmt::join(names, ",")));
}

TEST(LiveSessions, AStockClientThatAsksToBeCalledBackGetsTheServersGreeting) {
  const std::unique_ptr<VrpnServer> server = must(VrpnServer::listen(loopback, 0, 1));
  asio::io_context context;
  asio::ip::tcp::acceptor acceptor(context, {asio::ip::make_address(loopback), 0});
  must(must(send_udp(loopback, server->port()))
           ->write(fmt::format("{} {}", loopback, acceptor.local_endpoint().port()) + '\0'));
  std::string greeting(10, ' ');
  acceptor.async_accept([&](const asio::error_code& /*failure*/, asio::ip::tcp::socket socket) {
    asio::read(socket, asio::buffer(greeting));
  });
  context.run_for(std::chrono::seconds(30));
  EXPECT_EQ(greeting, "vrpn: ver.");
}

TEST(LiveSessions, AServerThatGoesAwayIsReportedAndFoundAgain) {
  std::unique_ptr<Simulator> simulator = must(Simulator::start("vrpn:0", held_t_pose()));
  const std::string source = simulator->source();
  const std::unique_ptr<LiveSession> session = must(LiveSession::start(source));
  ASSERT_TRUE(comes_true([&] { return session->state().frames > 0; }));
  simulator.reset();
  ASSERT_TRUE(comes_true([&] { return !session->state().health.error.empty(); }));
  simulator = must(Simulator::start("vrpn" + source.substr(source.rfind(':')), held_t_pose()));
  EXPECT_TRUE(comes_true([&] { return session->state().health.error.empty(); }));
}

TEST(LiveSessions, ASilentPortAndBadSourcesSayWhy) {
  const std::unique_ptr<Link> terminal = must(open_pseudo_terminal());
  const std::unique_ptr<LiveSession> session = must(LiveSession::start("flock:" + terminal->name() + "?baud=9600"));
  EXPECT_TRUE(comes_true([&] { return session->state().health.error.find("9600 baud") != std::string::npos; }));
  EXPECT_THAT(refusal(LiveSession::start("flock:" + terminal->name() + "?brids=4")),
              HasSubstr(R"(did you mean "birds")"));
  EXPECT_THAT(refusal(LiveSession::start("vmc:99999")), HasSubstr("is not a port"));
  EXPECT_THAT(refusal(LiveSession::start("kinect")), HasSubstr("a source is"));
}

TEST(LiveSessions, TheServerAnswersTheCapturedClientsPingsForItsOwnTrackersOnly) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::unique_ptr<VrpnServer> server = must(VrpnServer::listen(loopback, 0, 1));
  const std::unique_ptr<Link> client = must(open_tcp(loopback, server->port()));
  VrpnWriter ping;
  ping.add("Tracker0", vrpn_ping, 0.0);
  must(client->write(must(read_file(shared_data() / "trackers/vrpn_client_tcp.bin", megabyte)) +
                     ping.take().substr(24)));
  VrpnReader reader;
  std::vector<std::string> heard;
  comes_true([&] {
    must(reader.feed(must(client->read(0.1)), [&](const VrpnMessage& message) {
      heard.push_back(fmt::format("{} {}", message.device, message.type));
    }));
    return !heard.empty();
  });
  EXPECT_THAT(heard, testing::ElementsAre("Tracker0 vrpn_Base pong_message"));
}

TEST(Reconstruction, LostBytesSpikesAndALostSensorCauseNoJumpAndNoLastingOffset) {
  const TrackedMotion clean = must(track_frames(demonstrated().frames, ""));
  const FlockLayout layout{FlockFormat::position_quaternion, 144, false, true};
  FlockDecoder decoder(layout);
  Random random(3);
  std::vector<SensorFrame> frames;
  for (const SensorFrame& whole : demonstrated().frames) {
    std::string bytes;
    for (const SensorSample& sample : samples_of(whole)) bytes += encode_flock(layout, sample.place, sample.sensor);
    std::erase_if(bytes, [&](char) { return random.uniform() < 0.001; });
    Readings readings;
    decoder.feed(bytes, readings);
    SensorFrame& frame = frames.emplace_back(SensorFrame{whole.time});
    for (const SensorSample& sample : readings.samples) frame.places.items[sample.sensor] = sample.place;
    if (Range{4.5, 5.5}.contains(frame.time)) frame.places[Sensor::right_hand].reset();
    if (frames.size() % 97 == 0 && frame.places[Sensor::head]) frame.places[Sensor::head]->translation.x() += 0.5;
  }
  const TrackedMotion rough = must(track_frames(frames, ""));
  EXPECT_LT(longest_step(*rough.body, rough.postures), 0.06);
  const auto hand = [](const TrackedMotion& one) {
    return Vec3(pose_of(one.body->skeleton, one.postures.back())[Joint::r_wrist].translation);
  };
  EXPECT_LT((hand(rough) - hand(clean)).norm(), 0.005);
}

TEST(Reconstruction, SensorsInAnotherOrderAndATransmitterOffTheFloorAreSortedOut) {
  std::vector<SensorFrame> frames = held_t_pose();
  for (SensorFrame& frame : frames) {
    std::rotate(frame.places.begin(), frame.places.begin() + 1, frame.places.begin() + 4);
    for (std::optional<Transform>& place : frame.places)
      if (place) place = Transform{about_z(2), {1, 2, -1.1}} * *place;
  }
  const TrackedMotion tracked = must(track_frames(frames, ""));
  EXPECT_NEAR(tracked.body->dimensions["stature"], 1.755, 0.06);
  EXPECT_LT(heading_of(tracked.postures.back()).angularDistance(about_z(2)), 0.05);
  EXPECT_THAT(refusal(track_frames(std::span(demonstrated().frames).subspan(300), "a.csv")),
              HasSubstr("a.csv: a session must open with a second of T-pose"));
}

TEST(Reconstruction, ALostHandTurnsWithTheTrunkAndAWalkDoesNotFlickTheFeet) {
  std::vector<SensorFrame> frames;
  const auto moved = [&](double seconds, const std::function<Transform(double)>& move) {
    frames.clear();
    for (int i = 0; i < 60 * seconds; ++i) {
      SensorFrame& frame = frames.emplace_back(held_t_pose().front());
      frame.time = i / 60.0;
      for (std::optional<Transform>& place : frame.places)
        if (place) place = move(std::max(frame.time - 2, 0.0)) * *place;
    }
  };
  moved(5, [](double time) { return Transform{about_z(time)}; });
  const Vec3 palm = frames.back().places[Sensor::left_hand]->translation;
  for (SensorFrame& frame : std::span(frames).subspan(100)) frame.places[Sensor::left_hand].reset();
  const TrackedMotion turned = must(track_frames(frames, ""));
  EXPECT_LT((pose_of(turned.body->skeleton, turned.postures.back())[Joint::l_wrist].translation - palm).norm(), 0.12);

  moved(7, [](double time) { return translation({0.8 * time, 0, 0}); });
  const TrackedMotion walked = must(track_frames(frames, ""));
  const auto across = [&](std::size_t i) {
    return pose_of(walked.body->skeleton, walked.postures[i])[Joint::r_metatarsal].translation.y();
  };
  for (std::size_t i = 1; i < walked.postures.size(); ++i) ASSERT_NEAR(across(i), across(i - 1), 0.015) << i;
}

TEST(Recordings, ALongLossIsToldAndWhatFollowsIsNotPlayed) {
  const Scratch scratch;
  std::string table(sensor_table_header);
  for (SensorFrame frame : demonstrated().frames) {
    if (frame.time > 4) frame.places[Sensor::right_hand].reset();
    table += format_sensor_rows(frame);
  }
  scratch.write("lost.csv", table);
  const Bvh played = must(motion_of_recording(scratch / "lost.csv"));
  ASSERT_TRUE(played.shortfall);
  EXPECT_THAT(played.shortfall->message(), HasSubstr("the right_hand sensor was silent from 4.00 s"));
  EXPECT_NEAR(static_cast<double>(played.frames.size()), 4 * 60, 3);

  const std::string file = text_of(scratch / "lost.csv");
  EXPECT_EQ(run_crewfit({"track", "--source", "file:" + file, "--record", file, "--seconds", "3"}).exit_status, 2);
  EXPECT_EQ(scratch.read("lost.csv"), table);
  EXPECT_THAT(refusal(parse_sensor_table(table + format_sensor_rows(demonstrated().frames[0]), "a.csv")),
              HasSubstr("the time of head goes back"));
}

TEST(Recordings, OneThatWasKilledIsTrackedAndPlayedOnSomeoneElse) {
  const Scratch scratch;
  const std::string table = text_of(scratch / "sensors.csv");
  ASSERT_EQ(run_crewfit({"simulate", "--out", table, "--t-pose", "1"}).exit_status, 0);
  const std::string whole = scratch.read("sensors.csv");
  scratch.write("cut.csv", whole.substr(0, whole.size() - 40));
  const ProcessOutcome outcome = run_crewfit(
      {"track", "--source", "file:" + text_of(scratch / "cut.csv"), "--out", text_of(scratch / "joints.csv")});
  EXPECT_EQ(outcome.exit_status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("the recording is cut off"));
  EXPECT_EQ(std::ranges::count(scratch.read("joints.csv"), '\n'), 1 + 96 * (std::ranges::count(whole, '\n') - 1) / 4);
  const auto is_done_by = [&](std::string_view body) {
    return must(
               run_keys(
                   fmt::format(
                       R"("crew": [{{"name": "a", "body": {}, "tasks": [{{"do": "play", "file": "sensors.csv", "from": 2, "keep": "places"}}]}}])",
                       body),
                   scratch / "study.json"))
        .timeline.all_done();
  };
  EXPECT_TRUE(is_done_by(R"({"sex": "male", "percentile": 80})"));
  EXPECT_FALSE(is_done_by(R"({"sex": "female", "stature": 1.42})"));
}

}  // namespace
}  // namespace crewfit
