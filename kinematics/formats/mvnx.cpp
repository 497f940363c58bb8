#include "kinematics/formats/mvnx.h"

#include <expat.h>
#include <fmt/format.h>

#include <fstream>
#include <map>
#include <memory>

#include "core/base/text.h"
#include "kinematics/formats/bvh_builder.h"
#include "kinematics/formats/thinning.h"

namespace crewfit {
namespace {

/// An hour is gigabytes of XML, so it is read as a stream.
class MvnxParser {
 public:
  explicit MvnxParser(const std::string& file) : file_(file) {
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<MvnxParser*>(self)->open(name, attributes);
        },
        [](void* self, const char* name) { static_cast<MvnxParser*>(self)->close(name); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      constexpr std::size_t longest = 1'000'000;
      if (std::string& all = static_cast<MvnxParser*>(self)->text_; all.size() < longest)
        all.append(text, static_cast<std::size_t>(size));
    });
  }

  Result<Mvnx> parse(std::istream& bytes) {
    std::string piece(megabyte, '\0');
    for (bool is_last = false; !is_last && !error_;) {
      is_last = !bytes.read(piece.data(), std::ssize(piece));
      if (XML_Parse(parser_.get(), piece.data(), static_cast<int>(bytes.gcount()), 0) != XML_STATUS_OK)
        fail(fmt::format("this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get()))));
    }
    if (error_) return *error_;
    Bvh& motion = made_.motion;
    if (!is_whole_)
      motion.shortfall = fault(fmt::format("the file is cut off here, after {} whole frames", frames_.seen));
    if (frames_.seen == 0)
      return motion.shortfall.value_or(
          Error{file_, "", "it has no frames with the segments' positions and orientations"});
    // An export may leave frames out and still state the suit's rate.
    const double timed = frames_.seen > 10 ? times_.width() / static_cast<double>(frames_.seen - 1) : 0.0;
    motion.frame_seconds = (timed * rate_ > 1.1 ? timed : 1 / rate_) * static_cast<double>(frames_.stride);
    motion.stride = frames_.stride;
    motion.frames = std::move(frames_.kept);
    return std::move(made_);
  }

 private:
  Error fault(std::string what) const {
    return {file_, fmt::format("line {}", XML_GetCurrentLineNumber(parser_.get())), std::move(what)};
  }

  void fail(std::string what) {
    if (!error_) error_ = fault(std::move(what));
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  void open(std::string_view name, const char** attributes) {
    const auto attribute = [&](std::string_view key) -> std::string_view {
      for (const char** pair = attributes; *pair != nullptr; pair += 2)
        if (pair[0] == key) return pair[1];
      return "";
    };
    text_.clear();
    if (depth_++ == 0 && name != "mvnx") fail("this XML is not MVNX");
    if (depth_ > 100 || segments_.size() > bvh_joint_limit) fail("it is nested too deeply, or has too many segments");
    if (name == "subject") {
      if (rate_ > 0) fail("it has a second performer; export one for each file");
      rate_ = parse_number(attribute("frameRate")).value_or(0);
      if (!Range{0.1, 10'000}.contains(rate_)) fail("frameRate must be from 0.1 to 10,000 Hz");
      made_.has_legs = !attribute("configuration").starts_with("UpperBody");
      made_.has_arms = !attribute("configuration").starts_with("LowerBody");
    }
    if (name == "segment") segments_.emplace_back(attribute("label"));
    if (name == "point" && !segments_.empty()) point_ = fmt::format("{}/{}", segments_.back(), attribute("label"));
    if (name == "frames") build_skeleton();
    if (name != "frame") return;
    is_real_frame_ = attribute("type") == "normal";
    time_ = parse_number(attribute("time")).value_or(0) / 1000;
    orientations_.clear();
    positions_.clear();
  }

  void close(std::string_view name) {
    is_whole_ |= --depth_ == 0;
    if (name == "pos_b" || name == "pos_s") {
      const std::vector<double> place = numbers(3);
      points_[point_] = Vec3(place.data());
    }
    if (name == "connector1") joint_ = trimmed(text_);
    if (name == "connector2") joints_.emplace_back(joint_, trimmed(text_));
    if (!is_real_frame_) return;
    if (name == "orientation") orientations_ = numbers(4 * segments_.size());
    if (name == "position") positions_ = numbers(3 * segments_.size());
    if (name == "frame") add_frame();
  }

  std::vector<double> numbers(std::size_t count) {
    std::vector<double> values;
    for (const std::string_view word : words(text_)) {
      const std::optional<double> value = parse_number(word);
      if (!value || std::abs(*value) > 1e6) fail(fmt::format(R"(expected a number, not "{}")", word.substr(0, 40)));
      values.push_back(value.value_or(0));
    }
    if (values.size() < count) fail(fmt::format("expected {} numbers, and there are {}", count, values.size()));
    values.resize(count);
    return values;
  }

  /// Each joint names a point of the parent and the child's origin, as in "Pelvis/jL5S1" and "L5/jL5S1".
  void build_skeleton() {
    Bvh& bvh = made_.motion;
    if (segments_.empty() || rate_ == 0 || !bvh.joints.empty()) {
      fail("expected one list of frames, after the subject's segments");
      return;
    }
    const auto segment_of = [](const std::string& point) { return point.substr(0, point.find('/')); };
    sources_ = {0};
    add_joint(bvh, segments_[0], std::nullopt, Vec3::Zero(), true);
    for (const auto& [on_parent, on_child] : joints_) {
      const auto parent = std::ranges::find(bvh.joints, segment_of(on_parent), &Bvh::Node::name);
      const auto child =
          static_cast<std::size_t>(std::ranges::find(segments_, segment_of(on_child)) - segments_.begin());
      if (parent == bvh.joints.end() || child == segments_.size() || !points_.contains(on_parent) ||
          std::ranges::count(sources_, child) > 0)
        continue;
      add_joint(bvh, segments_[child], static_cast<std::size_t>(parent - bvh.joints.begin()), points_[on_parent]);
      sources_.push_back(child);
    }
    for (const auto& [point, place] : points_)
      if (const auto node = std::ranges::find(bvh.joints, segment_of(point), &Bvh::Node::name);
          node != bvh.joints.end() && place.norm() > node->end.value_or(Vec3::Zero()).norm())
        node->end = place;
    for (const Bvh::Node& node : bvh.joints)
      if (node.parent) bvh.joints[*node.parent].end.reset();
  }

  void add_frame() {
    is_real_frame_ = false;
    if (sources_.empty() || orientations_.empty() || positions_.empty())
      fail(R"(this frame lacks "orientation" or "position"; export with both ticked)");
    if (frames_.seen == capture_frame_limit) fail(fmt::format("there are more than {} frames", capture_frame_limit));
    if (error_) return;
    std::vector<Transform> pose;
    pose.reserve(sources_.size());
    for (const std::size_t segment : sources_) {
      const double* const q = &orientations_[4 * segment];
      const Quat rotation(q[0], q[1], q[2], q[3]);
      if (std::abs(rotation.norm() - 1) > 0.1)
        fail(fmt::format("the orientation of {} is no rotation", segments_[segment]));
      pose.push_back({rotation.normalized(), Vec3(&positions_[3 * segment])});
    }
    times_ = {frames_.seen == 0 ? time_ : times_.low, time_};
    frames_.add(channel_values_in_world(made_.motion, std::move(pose)));
  }

  const std::string& file_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::optional<Error> error_;
  std::string text_;
  int depth_ = 0;
  bool is_whole_ = false;

  double rate_ = 0.0;
  std::vector<std::string> segments_;
  std::string point_;
  std::map<std::string, Vec3> points_;
  std::string joint_;
  std::vector<std::pair<std::string, std::string>> joints_;
  std::vector<std::size_t> sources_;  ///< The segment of each of the skeleton's joints.

  bool is_real_frame_ = false;  ///< The first few are poses for calibration.
  double time_ = 0.0;
  Range times_;
  std::vector<double> orientations_;
  std::vector<double> positions_;
  ThinnedFrames<std::vector<double>> frames_;
  Mvnx made_;
};

}  // namespace

Result<Mvnx> parse_mvnx(std::istream& bytes, const std::string& file) { return MvnxParser(file).parse(bytes); }

Result<Mvnx> read_mvnx(const Path& file) {
  if (const Result<std::uintmax_t> size = checked_size(file, 32'768 * megabyte); !size) return size.error();
  std::ifstream bytes(file, std::ios::binary);
  if (!bytes) return Error{text_of(file), "", "cannot be opened"};
  return parse_mvnx(bytes, text_of(file));
}

}  // namespace crewfit
