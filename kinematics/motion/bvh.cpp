#include "kinematics/motion/bvh.h"

#include <fmt/format.h>

#include "kinematics/motion/lines.h"

namespace crewfit {
namespace {

constexpr std::array<std::string_view, 6> channel_names{"Xposition", "Yposition", "Zposition",
                                                        "Xrotation", "Yrotation", "Zrotation"};

class BvhParser {
 public:
  BvhParser(std::string_view bytes, std::string file) : text_(bytes), file_(std::move(file)) {
    // ASCII is parsed in place, since an hour of motion is hundreds of megabytes.
    const bool has_old_line_ends = bytes.find('\n') == std::string_view::npos;
    if (!has_old_line_ends && std::ranges::all_of(bytes, [](unsigned char c) { return c > 0 && c < 128; })) return;
    decoded_ = text_in_lines(bytes);
    text_ = decoded_;
  }

  Result<Bvh> parse() {
    expect("hierarchy");
    read_hierarchy();
    read_motion();
    if (error_) return *error_;
    return std::move(bvh_);
  }

 private:
  static constexpr std::string_view spaces = " \t\r\n";

  void fail(const std::string& what) {
    if (!error_) error_ = {file_, fmt::format("line {}", line_at(text_, word_at_)), what};
  }

  /// The next token; empty at the end of the text, and after an error.
  std::string_view next_up_to(std::string_view stops) {
    const std::size_t start = text_.find_first_not_of(spaces, at_);
    if (error_ || start == std::string::npos) return {};
    word_at_ = start;
    at_ = std::min(text_.size(),
                   text_[start] == '{' || text_[start] == '}' ? start + 1 : text_.find_first_of(stops, start));
    return trimmed(text_.substr(start, at_ - start));
  }
  std::string_view next() { return next_up_to(" \t\r\n{}:"); }

  int line_so_far() {
    lines_ += line_at(text_.substr(counted_to_), word_at_ - counted_to_) - 1;
    counted_to_ = word_at_;
    return lines_;
  }

  void unexpected(std::string_view wanted, std::string_view found) {
    fail(found.empty() ? fmt::format("the file ends where {} should be", wanted)
                       : fmt::format("expected {}, not \"{}\"", wanted, found.substr(0, 40)));
  }

  void expect(std::string_view word) {
    if (const std::string_view found = next(); lower_case(found) != word)
      unexpected(fmt::format("\"{}\"", word), found);
    if (const std::size_t colon = text_.find_first_not_of(" \t", at_);
        colon != std::string::npos && text_[colon] == ':')
      at_ = colon + 1;
  }

  double number_from(std::string_view word) {
    const std::optional<double> value = parse_number(word);
    if (!value || std::abs(*value) > 1e9) unexpected("a number", word);
    return value.value_or(0.0);
  }

  std::size_t count(double most) {
    const double value = number_from(next());
    if (value >= 0 && value <= most && value == std::floor(value)) return static_cast<std::size_t>(value);
    fail(fmt::format("expected a whole number from 0 to {:.0f}", most));
    return 0;
  }

  Vec3 offset() {
    expect("offset");
    Vec3 point;
    for (double& value : point) value = number_from(next());
    return point;
  }

  void read_channels(Bvh::Node& node) {
    for (std::size_t left = count(channel_names.size()); left > 0; --left) {
      const std::string_view word = next();
      const auto* const found = std::ranges::find(channel_names, lower_case(word), lower_case);
      if (found == channel_names.end()) unexpected("a channel such as Xrotation", word);
      node.channels.push_back(static_cast<Bvh::Channel>((found - channel_names.begin()) % 6));
      ++channel_count_;
    }
  }

  void read_hierarchy() {
    std::optional<std::size_t> open;
    while (!error_) {
      const std::string_view found = next();
      const std::string word = lower_case(found);
      if (word == "motion" && !open && !bvh_.joints.empty()) return;
      if (word == (open ? "joint" : "root")) {
        if (bvh_.joints.size() == bvh_joint_limit) fail(fmt::format("there are more than {} joints", bvh_joint_limit));
        bvh_.joints.push_back({std::string(next_up_to("\r\n{")), open});
        open = bvh_.joints.size() - 1;
        bvh_.joints.back().line = line_so_far();
        expect("{");
        bvh_.joints.back().offset = offset();
      } else if (word == "channels" && open == bvh_.joints.size() - 1 && bvh_.joints.back().channels.empty()) {
        read_channels(bvh_.joints.back());
      } else if (word == "end" && open) {
        next_up_to("\r\n{");
        expect("{");
        bvh_.joints[*open].end = offset();
        expect("}");
      } else if (word == "}" && open) {
        open = bvh_.joints[*open].parent;
      } else {
        unexpected(open ? "JOINT, End Site or }" : "ROOT or MOTION", found);
      }
    }
  }

  void read_frame(std::string_view line) {
    std::vector<double>& values = bvh_.frames.emplace_back();
    values.reserve(channel_count_);
    for (const std::string_view word : words(line)) values.push_back(number_from(word));
    if (values.size() != channel_count_)
      fail(fmt::format("this frame has {} numbers, and there are {} channels", values.size(), channel_count_));
  }

  /// A last row with no line end may have been cut anywhere, even inside its last number.
  bool is_cut(std::string_view line, bool more_were_promised) const {
    if (at_ < text_.size()) return false;
    const std::vector<std::string_view> numbers = words(line);
    return more_were_promised || numbers.size() < channel_count_ || !parse_number(numbers.back());
  }

  void read_motion() {
    expect("frames");
    const std::size_t frames = count(1e8);
    const int promise = line_so_far();
    expect("frame");
    expect("time");
    bvh_.frame_seconds = number_from(next());
    if (bvh_.frame_seconds <= 0) fail("the frame time must be above zero");
    // Some exporters state the last frame's number and not the count, so whole rows beyond it are frames too.
    for (std::string_view line = next_up_to("\n"); !line.empty(); line = next_up_to("\n"))
      if (!is_cut(line, bvh_.frames.size() + 1 < frames)) read_frame(line);
    if (error_ || bvh_.frames.size() >= frames) return;
    (bvh_.frames.empty() ? error_ : bvh_.shortfall) =
        Error{file_, fmt::format("line {}", line_so_far()),
              fmt::format("the file is cut off here: line {} says that it has {} frames, and {} are whole", promise,
                          frames, bvh_.frames.size())};
  }

  std::string decoded_;
  std::string_view text_;
  std::string file_;
  std::size_t at_ = 0;
  std::size_t word_at_ = 0;
  std::size_t counted_to_ = 0;
  int lines_ = 1;
  std::size_t channel_count_ = 0;
  std::optional<Error> error_;
  Bvh bvh_;
};

std::vector<Transform> pose_from(const Bvh& bvh, std::size_t frame, bool is_turned) {
  std::vector<Transform> pose;
  pose.reserve(bvh.joints.size());
  auto value = bvh.frames[frame].begin();
  for (const Bvh::Node& node : bvh.joints) {
    Transform own = translation(node.offset);
    for (const Bvh::Channel channel : node.channels) {
      if (channel < Bvh::x_rotation)
        own.translation[channel] = *value;
      else if (is_turned)
        own.rotation *= Quat(Eigen::AngleAxisd(radians(*value), Vec3::Unit(channel - Bvh::x_rotation)));
      ++value;
    }
    pose.push_back(node.parent ? pose[*node.parent] * own : own);
  }
  return pose;
}

std::string offset_text(const Vec3& offset) {
  return fmt::format("OFFSET {:.5f} {:.5f} {:.5f}", offset.x(), offset.y(), offset.z());
}

}  // namespace

std::vector<Transform> Bvh::pose_at(std::size_t frame) const { return pose_from(*this, frame, true); }

std::vector<Transform> Bvh::zero_pose(std::size_t frame) const { return pose_from(*this, frame, false); }

Result<Bvh> parse_bvh(std::string_view bytes, const std::string& file) { return BvhParser(bytes, file).parse(); }

Result<Bvh> read_bvh(const Path& file) {
  const Result<std::string> bytes = read_file(file, bvh_size_limit);
  if (!bytes) return bytes.error();
  return parse_bvh(*bytes, text_of(file));
}

std::string format_bvh_head(const Bvh& bvh, std::size_t frame_count) {
  std::string text = "HIERARCHY\n";
  std::vector<std::size_t> open;
  const auto add_line = [&](const std::string& line) { text += std::string(open.size(), '\t') + line + '\n'; };
  const auto close_up_to = [&](std::optional<std::size_t> parent) {
    while (!open.empty() && open.back() != parent) {
      const std::size_t last = open.back();
      if (last + 1 == bvh.joints.size() || bvh.joints[last + 1].parent != last)
        for (const std::string& line : std::array<std::string, 4>{
                 "End Site", "{", "\t" + offset_text(bvh.joints[last].end.value_or(Vec3::Zero())), "}"})
          add_line(line);
      open.pop_back();
      add_line("}");
    }
  };
  for (std::size_t i = 0; i < bvh.joints.size(); ++i) {
    const Bvh::Node& node = bvh.joints[i];
    close_up_to(node.parent);
    add_line((node.parent ? "JOINT " : "ROOT ") + node.name);
    add_line("{");
    open.push_back(i);
    add_line(offset_text(node.offset));
    std::string channels = fmt::format("CHANNELS {}", node.channels.size());
    for (const Bvh::Channel channel : node.channels) channels += fmt::format(" {}", channel_names[channel]);
    add_line(channels);
  }
  close_up_to(std::nullopt);
  return text + fmt::format("MOTION\nFrames: {}\nFrame Time: {:.7f}\n", frame_count, bvh.frame_seconds);
}

std::string format_bvh_frame(const std::vector<double>& values) {
  return fmt::format("{:.4f}\n", fmt::join(values, " "));
}

std::string format_bvh(const Bvh& bvh) {
  std::string text = format_bvh_head(bvh, bvh.frames.size());
  for (const std::vector<double>& values : bvh.frames) text += format_bvh_frame(values);
  return text;
}

}  // namespace crewfit
