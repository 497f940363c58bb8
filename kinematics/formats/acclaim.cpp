#include "kinematics/formats/acclaim.h"

#include <fmt/format.h>

#include <map>

#include "kinematics/formats/bvh_builder.h"
#include "kinematics/formats/thinning.h"
#include "kinematics/motion/lines.h"

namespace crewfit {
namespace {

/// The words of each line in turn, in lower case, without comments or empty lines.
class AcclaimLines {
 public:
  AcclaimLines(std::string_view bytes, const std::string& file)
      : text_(lower_case(text_in_lines(bytes))), rest_(text_), file_(file) {}

  bool next() {
    for (row_.clear(); row_.empty() && !rest_.empty() && !error_; ++line_) {
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      is_ended_ = line.size() < rest_.size();
      rest_.remove_prefix(line.size() + (is_ended_ ? 1 : 0));
      row_ = words(line.substr(0, line.find('#')));
    }
    return !row_.empty();
  }

  std::string_view key() const { return row_[0]; }
  std::span<const std::string_view> values() const { return std::span(row_).subspan(1); }
  std::string_view word(std::size_t index) const { return index < values().size() ? values()[index] : ""; }
  bool is_ended() const { return is_ended_; }

  double number(std::size_t index) {
    const std::optional<double> value = parse_number(word(index));
    if (!value || std::abs(*value) > 1e9)
      fail(fmt::format(R"(expected a number, not "{}")", word(index).substr(0, 40)));
    return value.value_or(0);
  }
  Vec3 vector() { return {number(0), number(1), number(2)}; }

  Error fault(std::string what) const { return {file_, fmt::format("line {}", line_), std::move(what)}; }
  void fail(std::string what) {
    if (!error_) error_ = fault(std::move(what));
  }
  const std::optional<Error>& error() const { return error_; }

 private:
  std::string text_;
  std::string_view rest_;
  const std::string& file_;
  std::size_t line_ = 0;
  std::vector<std::string_view> row_;
  bool is_ended_ = true;
  std::optional<Error> error_;
};

struct AsfBone {
  Vec3 direction = Vec3::Zero();
  double length = 0.0;
  Vec3 axis_angles = Vec3::Zero();
  std::string axis_order = "xyz";
  std::vector<std::string> freedoms;  ///< "tx" to "rz", in the order of the motion's numbers and of the turns.
  std::vector<std::string> children;
};

struct Asf {
  std::map<std::string, AsfBone, std::less<>> bones{{"root", {}}};
  double length_scale = 1.0;
  double radians_per_angle = radians(1);

  /// From the frame in which a bone's angles are stated to the skeleton's at rest.
  Quat axes_of(const AsfBone& bone) const {
    Quat turn = Quat::Identity();
    for (const char letter : bone.axis_order)
      turn = Eigen::AngleAxisd(bone.axis_angles[letter - 'x'] * radians_per_angle, Vec3::Unit(letter - 'x')) * turn;
    return turn;
  }
};

void read_bone_line(AcclaimLines& lines, AsfBone& bone, bool is_root) {
  const std::string_view key = lines.key();
  if (key == "direction") bone.direction = lines.vector();
  if (key == "length") bone.length = lines.number(0);
  if (key == (is_root ? "orientation" : "axis")) bone.axis_angles = lines.vector();
  if (key == "axis") {
    const std::string_view order = lines.word(is_root ? 0 : 3);
    if (std::ranges::is_permutation(order, std::string_view("xyz")))
      bone.axis_order = order;
    else
      lines.fail("expected an order of axes, such as XYZ");
  }
  if (key != "dof" && key != "order") return;
  for (const std::string_view freedom : lines.values()) {
    if (!is_one_of(freedom, "tx ty tz rx ry rz"))
      lines.fail(
          fmt::format(R"(a bone may move by tx, ty, tz, rx, ry and rz, and not by "{}")", freedom.substr(0, 40)));
    bone.freedoms.emplace_back(freedom);
  }
}

void read_hierarchy_line(AcclaimLines& lines, Asf& asf) {
  const auto bone_named = [&](std::string_view name) {
    const auto found = asf.bones.find(name);
    if (found == asf.bones.end()) lines.fail(fmt::format(R"(there is no bone "{}")", name.substr(0, 40)));
    return found;
  };
  const auto parent = bone_named(lines.key());
  for (const std::string_view child : lines.values())
    if (bone_named(child) != asf.bones.end() && parent != asf.bones.end()) parent->second.children.emplace_back(child);
}

void read_units_line(AcclaimLines& lines, Asf& asf) {
  if (lines.key() == "length") asf.length_scale = lines.number(0);
  if (lines.key() == "angle" && lines.word(0).starts_with("rad")) asf.radians_per_angle = 1.0;
}

Result<Asf> parse_asf(std::string_view bytes, const std::string& file) {
  Asf asf;
  AcclaimLines lines(bytes, file);
  std::string section;
  std::string name;
  AsfBone bone;
  bool is_whole = false;
  while (lines.next()) {
    const std::string_view key = lines.key();
    if (key.starts_with(':')) section = key;
    if (section == ":units") read_units_line(lines, asf);
    if (section == ":root") read_bone_line(lines, asf.bones["root"], true);
    if (section == ":bonedata") read_bone_line(lines, bone, false);
    if (section == ":bonedata" && key == "name") name = lines.word(0);
    if (section == ":bonedata" && key == "end") asf.bones.try_emplace(name, std::exchange(bone, {}));
    if (section == ":hierarchy" && !is_one_of(key, ":hierarchy begin end")) read_hierarchy_line(lines, asf);
    is_whole |= section == ":hierarchy" && key == "end";
  }
  if (!is_whole) lines.fail(R"(the file ends before a whole ":hierarchy")");
  if (asf.bones.size() > bvh_joint_limit) lines.fail(fmt::format("there are more than {} bones", bvh_joint_limit));
  if (lines.error()) return *lines.error();
  return asf;
}

class AmcParser {
 public:
  /// A bone's joint is at its start, which is its parent's end.
  AmcParser(const Asf& asf, std::string_view bytes, const std::string& file)
      : asf_(asf), lines_(bytes, file), radians_per_angle_(asf.radians_per_angle) {
    add_bone("root", std::nullopt, Vec3::Zero());
    for (std::size_t i = 0; i < bones_.size(); ++i) {
      const AsfBone& bone = *bones_[i];
      const Vec3 along = bone.direction * bone.length;
      if (bone.children.empty()) bvh_.joints[i].end = along;
      for (const std::string& child : bone.children)
        if (!indices_.contains(child)) add_bone(child, i, along);
    }
  }

  Result<Bvh> parse() {
    while (lines_.next()) {
      const std::string_view key = lines_.key();
      if (key == ":radians" || key == ":degrees") radians_per_angle_ = key == ":radians" ? 1.0 : radians(1);
      if (key.starts_with(':')) continue;
      if (lines_.values().empty() && parse_number(key))
        start_frame();
      else if (lines_.is_ended() || is_whole_row())
        read_bone();
    }
    if (lines_.error()) return *lines_.error();
    if (frames_.seen > 0 && rows_ < rows_in_first_)
      bvh_.shortfall = lines_.fault(fmt::format("the file is cut off here, after {} whole frames", frames_.seen));
    else
      start_frame();
    if (frames_.seen == 0) return lines_.fault("there are no frames to play");
    bvh_.frames = std::move(frames_.kept);
    bvh_.stride = frames_.stride;
    bvh_.frame_seconds = static_cast<double>(frames_.stride) / 120;
    return std::move(bvh_);
  }

 private:
  void add_bone(const std::string& name, std::optional<std::size_t> parent, const Vec3& offset) {
    const AsfBone& bone = asf_.bones.at(name);
    const bool travels = std::ranges::any_of(bone.freedoms, [](const std::string& one) { return one[0] == 't'; });
    indices_[name] = add_joint(bvh_, name, parent, offset, travels);
    bones_.push_back(&bone);
    axes_.push_back(asf_.axes_of(bone));
    pose_.push_back(translation(offset));
  }

  bool is_whole_row() const {
    const auto found = indices_.find(lines_.key());
    return found != indices_.end() && lines_.values().size() == bones_[found->second]->freedoms.size() &&
           (lines_.values().empty() || parse_number(lines_.values().back()));
  }

  /// A bone that a frame leaves out stays as it was.
  void start_frame() {
    if (frames_.seen == 0) rows_in_first_ = rows_;
    if (std::exchange(rows_, 0) > 0) frames_.add(channel_values(bvh_, pose_));
    if (frames_.seen > capture_frame_limit)
      lines_.fail(fmt::format("there are more than {} frames", capture_frame_limit));
  }

  void read_bone() {
    const auto found = indices_.find(lines_.key());
    if (found == indices_.end()) {
      lines_.fail(fmt::format(R"(the skeleton has no bone "{}")", lines_.key().substr(0, 40)));
      return;
    }
    const std::size_t index = found->second;
    const std::vector<std::string>& freedoms = bones_[index]->freedoms;
    if (lines_.values().size() != freedoms.size())
      lines_.fail(fmt::format("this bone has {} numbers, and the skeleton gives it {}", lines_.values().size(),
                              freedoms.size()));
    Transform own = translation(bvh_.joints[index].offset);
    for (std::size_t i = 0; i < freedoms.size(); ++i) {
      const Vec3 axis = Vec3::Unit(freedoms[i][1] - 'x');
      if (freedoms[i][0] == 't')
        own.translation += axis * lines_.number(i);
      else
        own.rotation = Eigen::AngleAxisd(lines_.number(i) * radians_per_angle_, axis) * own.rotation;
    }
    pose_[index] = {axes_[index] * own.rotation * axes_[index].conjugate(), own.translation};
    ++rows_;
  }

  const Asf& asf_;
  AcclaimLines lines_;
  double radians_per_angle_;
  Bvh bvh_;
  std::map<std::string, std::size_t, std::less<>> indices_;
  std::vector<const AsfBone*> bones_;
  std::vector<Quat> axes_;
  std::vector<Transform> pose_;
  std::size_t rows_ = 0;
  std::size_t rows_in_first_ = 0;
  ThinnedFrames<std::vector<double>> frames_;
};

Result<Path> skeleton_beside(const Path& amc_file, std::string_view header) {
  std::map<std::string, Path> skeletons;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(amc_file.parent_path() / ".", failure))
    if (extension_of(entry.path()) == ".asf")
      skeletons[lower_case(text_of(entry.path().stem()))] = amc_file.parent_path() / entry.path().filename();
  const std::string own = lower_case(text_of(amc_file.stem()));
  const std::string_view named = header.substr(0, header.find(".asf"));
  for (const std::string_view stem :
       {std::string_view(own), std::string_view(own).substr(0, own.rfind('_')),
        std::string_view(own).substr(0, own.find('_')), named.substr(named.find_last_of("\\/ ") + 1)})
    if (const auto found = skeletons.find(std::string(stem)); found != skeletons.end()) return found->second;
  if (skeletons.size() == 1) return skeletons.begin()->second;
  return Error{
      text_of(amc_file), "",
      fmt::format("its skeleton is not found; put it in the same folder, as {}.asf", text_of(amc_file.stem()))};
}

}  // namespace

Result<Acclaim> parse_acclaim(std::string_view asf, const std::string& asf_file, std::string_view amc,
                              const std::string& amc_file) {
  const Result<Asf> skeleton = parse_asf(asf, asf_file);
  Result<Bvh> motion = skeleton ? AmcParser(*skeleton, amc, amc_file).parse() : skeleton.error();
  if (!motion) return motion.error();
  // Lengths are inches that have been multiplied by the scale.
  return Acclaim{std::move(*motion), metres_per(Units::inches) / std::max(skeleton->length_scale, 1e-9)};
}

Result<Path> skeleton_file_of(const Path& amc_file) {
  const Result<std::string> amc = read_file(amc_file, bvh_size_limit);
  return amc ? skeleton_beside(amc_file, lower_case(amc->substr(0, 1000))) : amc.error();
}

Result<Acclaim> read_acclaim(const Path& amc_file) {
  const Result<std::string> amc = read_file(amc_file, bvh_size_limit);
  const Result<Path> asf_file = amc ? skeleton_file_of(amc_file) : amc.error();
  const Result<std::string> asf = asf_file ? read_file(*asf_file, 16 * megabyte) : asf_file.error();
  if (!asf) return asf.error();
  return parse_acclaim(*asf, text_of(*asf_file), *amc, text_of(amc_file));
}

}  // namespace crewfit
