#include "study/output/exports.h"

#include <fmt/format.h>

#include "core/io/json.h"
#include "core/io/table.h"

namespace crewfit {
namespace {

class ObjWriter {
 public:
  void start_object(const std::string& name) { fmt::format_to(std::back_inserter(text_), "o {}\n", name); }

  void add(const Mesh& mesh, const Vec3& shift) {
    for (const Vec3f& position : mesh.positions) {
      const Vec3 p = position.cast<double>() + shift;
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

}  // namespace

std::string format_joint_table(const World& world, const Frame& frame) {
  std::string text = "time,figure,joint,x,y,z,qw,qx,qy,qz\n";
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    const Body& body = *world.crew[member].body;
    const Pose upright = pose_of(body.skeleton, standing_posture(body));
    const Pose pose = pose_of(body.skeleton, frame.figures[member].posture);
    const auto add_row = [&](std::string_view name, Joint joint, const Vec3& p) {
      Quat q = (pose[joint].rotation * upright[joint].rotation.conjugate()).normalized();
      if (q.w() < 0) q.coeffs() *= -1;
      text += fmt::format("0,{},{}", csv_cell(world.crew[member].name), name);
      for (const double value : {p.x(), p.y(), p.z(), q.w(), q.x(), q.y(), q.z()})
        text += fmt::format(",{:.7f}", rounded(value, 7));
      text += '\n';
    };
    for (std::size_t i = 0; i < joint_count; ++i)
      add_row(joint_names[joint_at(i)], joint_at(i), pose[joint_at(i)].translation);
    add_row("l_index_tip", Joint::l_index3, fingertip(body.skeleton, pose, Side::left, 1));
    add_row("r_index_tip", Joint::r_index3, fingertip(body.skeleton, pose, Side::right, 1));
  }
  return text;
}

std::string format_obj(const StudyRun& run, const Frame& frame) {
  const World& world = run.world();
  ObjWriter obj;
  for (std::size_t member = 0; member < world.crew.size(); ++member) {
    obj.start_object(world.crew[member].name);
    obj.add(figure_mesh(run, member, frame.figures[member].posture), Vec3::Zero());
  }
  std::string_view object;
  for (const Scene::Part& part : world.layout->scene.parts) {
    if (part.object != object) obj.start_object(part.object);
    object = part.object;
    obj.add(*part.mesh, assembly_shift(world, frame, part.assembly));
  }
  return obj.text();
}

}  // namespace crewfit
