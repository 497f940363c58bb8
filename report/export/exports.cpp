#include "report/export/exports.h"

#include <fmt/format.h>
#include <utility>

#include "core/base/parallel.h"
#include "core/io/json.h"
#include "core/io/table.h"

namespace crewfit {
namespace {

class ObjWriter {
 public:
  void start_object(const std::string& name) { fmt::format_to(std::back_inserter(text_), "o {}\n", name); }

  void add(const Mesh& mesh, const Transform& place) {
    for (const Vec3f& position : mesh.positions) {
      const Vec3 p = place * Vec3(position.cast<double>());
      fmt::format_to(std::back_inserter(text_), "v {:.5f} {:.5f} {:.5f}\n", p.x(), p.y(), p.z());
    }
    for (const auto& [a, b, c] : mesh.triangles)
      fmt::format_to(std::back_inserter(text_), "f {} {} {}\n", next_ + a, next_ + b, next_ + c);
    next_ += mesh.positions.size();
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_ = "# Crewfit. Metres; x forward, y left, z up.\n";
  std::size_t next_ = 1;
};

constexpr std::string_view joint_table_header = "time,figure,joint,x,y,z,qw,qx,qy,qz\n";

/// Appends a comma and the value to seven decimals. Uses integers for speed, as a table may have 100 million numbers.
void append_number(std::string& text, double value) {
  constexpr long long scale = 10'000'000;
  const long long scaled = std::llround(value * scale);
  text += scaled < 0 ? ",-" : ",";
  text += fmt::format_int(std::abs(scaled) / scale).c_str();
  const std::size_t point = text.size();
  text += fmt::format_int(std::abs(scaled) % scale + scale).c_str();
  text[point] = '.';
}

class JointRows {
 public:
  explicit JointRows(const World& world) : world_(world) {
    for (const Member& member : world.crew)
      upright_.push_back(pose_of(member.body->skeleton, standing_posture(*member.body)));
  }

  std::string of(const Frame& frame, double time) const {
    std::string text;
    for (std::size_t member = 0; member < world_.crew.size(); ++member) {
      const Skeleton& skeleton = world_.crew[member].body->skeleton;
      const Pose pose = pose_of(skeleton, frame.figures[member].posture);
      const std::string start = fmt::format("{},{},", rounded(time, 6), csv_cell(world_.crew[member].name));
      const auto add_row = [&](std::string_view name, Joint joint, const Vec3& p) {
        Quat q = (pose[joint].rotation * upright_[member][joint].rotation.conjugate()).normalized();
        if (q.w() < 0) q.coeffs() *= -1;
        text.append(start).append(name);
        for (const double value : {p.x(), p.y(), p.z(), q.w(), q.x(), q.y(), q.z()}) append_number(text, value);
        text += '\n';
      };
      for (std::size_t i = 0; i < joint_count; ++i)
        add_row(joint_names[joint_at(i)], joint_at(i), pose[joint_at(i)].translation);
      add_row("l_index_tip", Joint::l_index3, fingertip(skeleton, pose, Side::left, 1));
      add_row("r_index_tip", Joint::r_index3, fingertip(skeleton, pose, Side::right, 1));
    }
    return text;
  }

  /// The rows of up to `count` frames from `first`, after the header if `first` is 0.
  std::string of(const Timeline& timeline, std::size_t first, std::size_t count) const {
    std::vector<std::string> frames(std::min(count, timeline.frame_count() - std::min(first, timeline.frame_count())));
    parallel_for(frames.size(), [&](std::size_t i) {
      const double time = static_cast<double>(first + i) / timeline.rate;
      frames[i] = of(timeline.frame_at(world_, time), time);
    });
    std::string text(first == 0 ? joint_table_header : "");
    for (std::string& frame : frames) text += std::exchange(frame, {});
    return text;
  }

 private:
  const World& world_;
  std::vector<Pose> upright_;
};

constexpr std::size_t frames_in_a_piece = 64;

}  // namespace

std::string format_joint_table(const World& world, const Frame& frame) {
  return std::string(joint_table_header) + JointRows(world).of(frame, 0.0);
}

std::string format_joint_table(const World& world, const Timeline& timeline) {
  return JointRows(world).of(timeline, 0, timeline.frame_count());
}

Status write_joint_table(const Path& file, const World& world, const Timeline& timeline) {
  const JointRows rows(world);
  std::string piece;
  std::size_t first = 0;
  return write_pieces(file, [&]() -> std::string_view {
    return piece = rows.of(timeline, std::exchange(first, first + frames_in_a_piece), frames_in_a_piece);
  });
}

Status write_joint_table(const Path& file, const Member& who, std::span<const double> times,
                         std::span<const Posture> postures) {
  const World world{nullptr, {who}};
  const JointRows rows(world);
  std::string piece;
  std::size_t next = 0;
  return write_pieces(file, [&]() -> std::string_view {
    piece = next == 0 ? joint_table_header : "";
    for (const std::size_t end = std::min(next + frames_in_a_piece, postures.size()); next < end; ++next)
      piece += rows.of(Frame{{Figure{postures[next]}}}, times[next]);
    return piece;
  });
}

std::string format_stl(std::span<const NamedMesh> meshes) {
  std::string bytes = fmt::format("{:<80}", "Crewfit. Metres; x forward, y left, z up.");
  const auto put = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
  std::uint32_t count = 0;
  for (const auto& [name, mesh] : meshes) count += static_cast<std::uint32_t>(mesh.triangles.size());
  put(count);
  for (const auto& [name, mesh] : meshes)
    for (const auto& [a, b, c] : mesh.triangles) {
      const std::vector<Vec3f>& at = mesh.positions;
      put(std::array{Vec3f((at[b] - at[a]).cross(at[c] - at[a]).normalized()), at[a], at[b], at[c]});
      put(std::uint16_t{0});
    }
  return bytes;
}

std::string format_obj(std::span<const NamedMesh> meshes) {
  ObjWriter obj;
  for (const auto& [name, mesh] : meshes) {
    obj.start_object(name);
    obj.add(mesh, {});
  }
  return obj.text();
}

std::string format_obj(const StudyRun& run, const Frame& frame) {
  const World& world = run.world();
  ObjWriter obj;
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    obj.start_object(world.crew[member].name);
    obj.add(shown_mesh(run, member, frame.figures[member]), {});
  }
  std::string_view object;
  for (const Scene::Part& part : world.layout->scene.parts) {
    if (part.object != object) obj.start_object(part.object);
    object = part.object;
    obj.add(*part.mesh, assembly_transform(world, frame, part.assembly));
  }
  return obj.text();
}

}  // namespace crewfit
