#include "tests/support/markers.h"

#include <fmt/format.h>

#include <bit>

#include "core/base/random.h"
#include "core/base/text.h"
#include "kinematics/markers/landmarks.h"

namespace crewfit {
namespace {

struct C3dWriter {
  int processor;
  std::string bytes;

  void word(std::uint32_t value) {
    const std::array<char, 2> halves{static_cast<char>(value & 0xFFU), static_cast<char>(value >> 8U)};
    bytes += {halves[processor == 86 ? 1 : 0], halves[processor == 86 ? 0 : 1]};
  }
  void real(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(processor == 85 ? 4 * value : value);
    word(processor == 84 ? bits & 0xFFFFU : bits >> 16U);
    word(processor == 84 ? bits >> 16U : bits & 0xFFFFU);
  }
  void record(int group, std::string_view name, const std::string& content) {
    bytes += std::string{static_cast<char>(name.size()), static_cast<char>(group)} + std::string(name);
    word(content.size() + 3);
    bytes += content + '\0';
  }
  void count(int group, std::string_view name, std::uint32_t value) {
    C3dWriter content{processor, {2, 0}};
    content.word(value);
    record(group, name, content.bytes);
  }
  void number(int group, std::string_view name, float value) {
    C3dWriter content{processor, {4, 0}};
    content.real(value);
    record(group, name, content.bytes);
  }
  void texts(std::string_view name, const std::vector<std::string>& values) {
    std::string content{-1, 2, 16, static_cast<char>(values.size())};
    for (const std::string& value : values) content += fmt::format("{:16}", value);
    record(1, name, content);
  }
};

}  // namespace

void MarkedMotion::hide(std::string_view labels, Range seconds) {
  for (std::size_t frame = 0; frame < trial.frames.size(); ++frame)
    for (std::size_t i = 0; i < trial.labels.size(); ++i)
      if (is_one_of(trial.labels[i], labels) && seconds.contains(static_cast<double>(frame) * trial.frame_seconds))
        trial.frames[frame][i] = unseen_point();
}

MarkedMotion marked_motion() {
  MarkedMotion made{make_body(Sex::female, 30.0)};
  made.take = retarget(must(Performance::from(made_capture(), "made")), made.body);
  made.trial = {.labels = {"C7", "T10", "CLAV", "STRN"}, .frame_seconds = made.take.frame_seconds};
  for (const char side : {'L', 'R'})
    for (const std::string_view label : words("FHD BHD SHO ELB WRA WRB FIN ASI PSI KNE ANK HEE TOE"))
      made.trial.labels.push_back(side + std::string(label));
  Random random(3);
  std::vector<std::pair<Joint, Vec3>> places;
  for (const std::string& label : made.trial.labels) {
    Vec3 place = landmark_for(label)->place(made.body);
    for (double& metres : place) metres += random.uniform(-0.006, 0.006);
    places.emplace_back(landmark_for(label)->bone(), place);
  }
  for (const Posture& posture : made.take.postures) {
    const Pose pose = pose_of(made.body.skeleton, posture);
    std::vector<Vec3f>& frame = made.trial.frames.emplace_back();
    for (const auto& [bone, place] : places) frame.emplace_back((pose[bone] * place * 1000).cast<float>());
  }
  return made;
}

std::string as_trc(const MarkerTrial& trial) {
  std::string text = fmt::format(
      "PathFileType\t4\t(X/Y/"
      "Z)\tmade.trc\nDataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits\n{0:g}\t{0:g}\t{1}\t{2}\tmm\n"
      "Frame#\tTime\t{3}\n\t\tX1\tY1\tZ1\n\n",
      1 / trial.frame_seconds, trial.frames.size(), trial.labels.size(), fmt::join(trial.labels, "\t\t\t"));
  for (std::size_t i = 0; i < trial.frames.size(); ++i) {
    text += fmt::format("{}\t{:.4f}", i + 1, static_cast<double>(i) * trial.frame_seconds);
    for (const Vec3f& point : trial.frames[i])
      text += point.hasNaN() ? "\t\t\t" : fmt::format("\t{:.2f}", fmt::join(point, "\t"));
    text += '\n';
  }
  return text;
}

std::string as_c3d(const MarkerTrial& trial, int processor, bool has_floats) {
  constexpr std::uint32_t first_frame_block = 6;
  const float scale = has_floats ? -0.2F : 0.2F;
  const auto rate = static_cast<float>(1 / trial.frame_seconds);
  std::vector<std::string> labels = trial.labels;
  labels.emplace_back("LKnee");
  C3dWriter out{processor, {2, 0x50}};
  for (const std::size_t value : std::array<std::size_t, 5>{labels.size(), 2, 1, trial.frames.size(), 0})
    out.word(value);
  out.real(scale);
  out.word(first_frame_block);
  out.word(1);
  out.real(rate);
  out.bytes.resize(512);
  out.bytes += {1, 0x50, 4, static_cast<char>(processor)};
  out.record(-1, "POINT", "");
  out.count(1, "USED", labels.size());
  out.count(1, "FRAMES", trial.frames.size());
  out.count(1, "DATA_START", first_frame_block);
  out.number(1, "SCALE", scale);
  out.number(1, "RATE", rate);
  out.texts("LABELS", labels);
  out.texts("ANGLES", {"LKnee"});
  out.texts("UNITS", {"mm"});
  out.bytes.resize(std::size_t{512} * (first_frame_block - 1));
  const auto put = [&](float value, float unit) {
    if (has_floats)
      out.real(value);
    else
      out.word(static_cast<std::uint16_t>(std::lround(value / unit)));
  };
  for (std::vector<Vec3f> frame : trial.frames) {
    frame.emplace_back(30, 1, 2);
    for (const Vec3f& point : frame) {
      for (const float value : point) put(point.hasNaN() ? 7.0F : value, scale);
      put(point.hasNaN() ? -1.0F : 3.0F, 1);
    }
    for (const float sample : {5.0F, 6.0F}) put(sample, 1);
  }
  return out.bytes;
}

}  // namespace crewfit
