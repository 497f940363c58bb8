#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/base/text.h"
#include "devices/drivers/sensor_filter.h"
#include "devices/protocols/polhemus.h"
#include "devices/protocols/vmc.h"
#include "devices/protocols/vrpn.h"
#include "devices/simulators/flock_emulator.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

std::string fixture(std::string_view name) { return must(read_file(shared_data() / "trackers" / name, megabyte)); }

std::string from_hex(std::string_view text) {
  std::string bytes;
  for (const std::string_view word : words(text)) bytes += static_cast<char>(std::stoi(std::string(word), nullptr, 16));
  return bytes;
}

void expect_near(const Transform& found, const Transform& wanted, double metres, double degrees_off) {
  EXPECT_LT((found.translation - wanted.translation).cwiseAbs().maxCoeff(), metres);
  EXPECT_LT(degrees(found.rotation.angularDistance(wanted.rotation)), degrees_off);
}

Transform worked_example() { return {from_fixed_angles(Vec3(45, -20, 30) * radians(1)), Vec3(18, -9, 4.5) * 0.0254}; }

TEST(Flock, EveryFormatGivesTheReferencesBytes) {
  for (const auto& [format, words] :
       {std::pair{FlockFormat::position_angles, "55 0A 72 78 00 10"},
        {FlockFormat::position_quaternion, "13 37 06 66 56 03 69 6C"},
        {FlockFormat::position_matrix, "0B 34 7C 5B 1D 09 09 1E 3A 1F 09 51 72 15 43 2A 43 2A"}}) {
    const std::string record = from_hex(std::string("80 20 00 70 00 08 ") + words);
    EXPECT_EQ(encode_flock({format}, worked_example(), 0), record);
    Readings readings;
    FlockDecoder({format}).feed(record, readings);
    expect_near(readings.samples.at(0).place, worked_example(), 1e-4, 0.05);
  }
  for (const FlockFormat format : {FlockFormat::angles, FlockFormat::matrix, FlockFormat::quaternion}) {
    Readings readings;
    FlockDecoder({format, 36, true, true})
        .feed(encode_flock({format, 36, true, true}, worked_example(), 3, true), readings);
    expect_near(readings.samples.at(0).place, {worked_example().rotation}, 1e-9, 0.05);
    EXPECT_EQ(readings.buttons.at(0).button, 3);
  }
}

TEST(Flock, TheCapturedRecordsAndTheRealDriversCommands) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string table = fixture("flock_records.tsv");
  const std::vector<std::string_view> rows = split(trimmed(table), '\n');
  ASSERT_EQ(rows.size(), 9);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::vector<std::string_view> cells = split(row, '\t');
    const auto at = [&](std::size_t cell) { return *parse_number(cells[cell]); };
    Readings readings;
    FlockDecoder({FlockFormat::position_quaternion, at(0), false, true}).feed(from_hex(cells[1]), readings);
    EXPECT_EQ(readings.samples.at(0).sensor, at(2));
    expect_near(readings.samples[0].place,
                {from_fixed_angles(Vec3(at(8), at(7), at(6)) * radians(1)), Vec3(at(3), at(4), at(5)) * 0.0254},
                0.00025, 0.05);
  }
  FlockEmulator emulator(4, true);
  EXPECT_EQ(emulator.receive("B").size(), 12);
  EXPECT_EQ(emulator.receive(from_hex("50 32 05 50 23 01 F2 5D F3 5D F4 5D F5 5D F2 4C 0C 00 4F 24")),
            from_hex("D1 E0 E0 E0 E0 00 00 00 00 00 00 00 00 00"));
  EXPECT_EQ(emulator.receive("B").size(), 60);
}

TEST(Flock, ALostByteCostsOnlyItsOwnRecord) {
  const FlockLayout layout{FlockFormat::position_quaternion, 36, false, true};
  std::string stream;
  for (std::size_t address = 1; address <= 4; ++address) stream += encode_flock(layout, worked_example(), address);
  for (std::size_t lost = 0; lost < stream.size(); ++lost) {
    Readings readings;
    FlockDecoder(layout).feed(std::string(stream).erase(lost, 1) + stream, readings);
    EXPECT_EQ(readings.samples.size(), 7);
    for (const SensorSample& sample : readings.samples) expect_near(sample.place, worked_example(), 1e-4, 0.05);
  }
}

TEST(Polhemus, TheUnitsAndEveryStationsListAreSetAndALatusIsRead) {
  EXPECT_THAT(polhemus_start(PolhemusModel::fastrak),
              testing::AllOf(testing::StartsWith("U"), testing::HasSubstr("O4,2,11,0\r")));
  EXPECT_THAT(polhemus_start(PolhemusModel::liberty), testing::StartsWith("U0\rO*,2,7,8,0\r"));
  Readings readings;
  PolhemusDecoder(PolhemusModel::liberty)
      .feed("LU" + encode_polhemus(PolhemusModel::liberty, {2, translation({0.1, 0.2, 0.3})}).substr(2), readings);
  ASSERT_EQ(readings.samples.size(), 1);
  EXPECT_NEAR(readings.samples[0].place.translation.y(), 0.2, 1e-6);
}

TEST(Polhemus, TheCapturedRecordsAreFoundAfterJunk) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string transcript = fixture("polhemus_driver_transcript.txt");
  std::size_t model = 0;
  for (const std::string_view line : split(transcript, '\n')) {
    if (!line.starts_with("Simulated record")) continue;
    const std::string record = from_hex(line.substr(line.find(':') + 1));
    Readings readings;
    PolhemusDecoder(static_cast<PolhemusModel>(model)).feed(record.substr(0, 20) + record, readings);
    ASSERT_EQ(readings.samples.size(), 1);
    expect_near(readings.samples[0].place, {Quat(0.8, 0, 0, 0.6), {0.4572, -0.2286, 0.1143}}, 1e-6, 1e-4);
    EXPECT_EQ(encode_polhemus(static_cast<PolhemusModel>(model++),
                              {0, {Quat(0.8, 0, 0, 0.6), {0.4572, -0.2286, 0.1143}}, 1.0}),
              record);
  }
  EXPECT_EQ(model, 2);
}

TEST(Vrpn, TheCapturedServerReadsTheSameInAnyPieces) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string bytes = fixture("vrpn_server_tcp.bin");
  const std::string table = fixture("vrpn_server_tcp.tsv");
  for (const std::size_t piece : {1U, 37U, 100'000U}) {
    VrpnReader reader;
    Readings readings;
    for (std::size_t at = 0; at < bytes.size(); at += piece)
      must(reader.feed(bytes.substr(at, piece),
                       [&](const VrpnMessage& message) { read_vrpn_message(message, readings); }));
    EXPECT_EQ(readings.buttons.size(), 4);
    std::size_t next = 0;
    for (const std::string_view row : split(table, '\n')) {
      if (row.find("Pos_Quat\tTracker0") == std::string_view::npos) continue;
      const std::vector<std::string_view> turn = split(row.substr(row.rfind('=') + 1), ',');
      expect_near(
          readings.samples.at(next).place,
          {Quat(*parse_number(turn[3]), *parse_number(turn[0]), *parse_number(turn[1]), *parse_number(turn[2]))}, 1e-12,
          1e-6);
      EXPECT_THAT(std::string(row), testing::HasSubstr(fmt::format("sensor={}", readings.samples[next++].sensor)));
    }
    EXPECT_EQ(next, 16);
  }
}

TEST(Vrpn, NamesAreMatchedAndAnOversizedMessageIsRefused) {
  VrpnWriter writer;
  writer.add("Other", "unknown type", 1.0, "abc");
  writer.add("Body", SensorSample{2, worked_example()}, 2.5);
  VrpnReader reader;
  Readings readings;
  const auto heard = [&](const VrpnMessage& message) { read_vrpn_message(message, readings); };
  must(reader.feed(writer.take(), heard));
  expect_near(readings.samples.at(0).place, worked_example(), 1e-12, 1e-6);
  EXPECT_EQ(readings.samples[0].time, 2.5);
  EXPECT_THAT(refusal(reader.feed(std::string(24, '\x7F'), heard)), testing::HasSubstr("a message of"));
}

TEST(Vmc, UnitysAxesAreTurnedAndNestedBundlesOpened) {
  // One metre right, two up and three forward, and a quarter turn to the right.
  const std::string message =
      std::string("/VMC/Ext/Tra/Pos\0\0\0\0,sfffffff\0\0\0LHR-0000000A\0\0\0\0", 48) +
      from_hex("3F 80 00 00 40 00 00 00 40 40 00 00 00 00 00 00 3F 35 04 F3 00 00 00 00 3F 35 04 F3");
  const auto bundled = [](const std::string& element) {
    return std::string("#bundle\0\0\0\0\0\0\0\0\1\0\0\0", 19) + static_cast<char>(element.size()) + element;
  };
  VmcDecoder decoder({"other", "LHR-0000000A"});
  Readings readings;
  decoder.feed(bundled(bundled(message)), readings);
  EXPECT_EQ(readings.samples.at(0).sensor, 1);
  expect_near(readings.samples[0].place, {about_z(-pi / 2), {1, 3, 2}}, 1e-6, 1e-4);
  decoder.feed(encode_vmc(std::array{SensorSample{0, worked_example()}}), readings);
  decoder.feed(message, readings);
  decoder.feed(message.substr(0, 60), readings);
  ASSERT_EQ(readings.samples.size(), 2) << "once a real scale has come, an avatar's is passed over";
  expect_near(readings.samples[1].place, worked_example(), 1e-6, 1e-4);
  EXPECT_EQ(readings.faults, 1);
}

TEST(OneEuroFilter, GivesItsAuthorsValues) {
  OneEuroFilter filter({1, 0.1, 1});
  double value = -0.0385099;
  for (const auto& [given, wanted] :
       {std::pair{-0.0280664, -0.0379872}, {0.048622, -0.0334427}, {0.111498, -0.0252696}}) {
    value += (given - value) * filter.smoothing_factor({given - value, 0, 0}, 1.0 / 120);
    EXPECT_NEAR(value, wanted, 1e-6);
  }
}

}  // namespace
}  // namespace crewfit
