#include "app/render/gl/renderer.h"

#include <map>

#include "app/render/gl/occlusion.h"
#include "app/render/gl/shaders.h"

namespace crewfit {
namespace {

/// Culling: whether an item is wholly outside the frustum or clipped. Most of an airframe is, and software GL is slow.
bool is_out_of_view(const DrawList::Item& item, const DrawList& list, const Eigen::Matrix4d& clip_from_world) {
  const Box bounds = item.placed_bounds();
  const auto is_wholly_beyond = [&](const Eigen::Vector4d& plane) {
    return plane.dot(bounds.center().homogeneous()) > plane.head<3>().cwiseAbs().dot(bounds.sizes()) / 2;
  };
  for (Eigen::Index axis = 0; axis < 2; ++axis)
    for (const double side : {-1.0, 1.0})
      if (is_wholly_beyond(side * clip_from_world.row(axis) - clip_from_world.row(3))) return true;
  return item.is_cut &&
         std::ranges::any_of(list.cuts, [&](const DrawList::Plane& cut) { return is_wholly_beyond(cut.coeffs()); });
}

}  // namespace

struct Renderer::Resources {
  struct Uploaded {
    std::weak_ptr<const Mesh> source;
    std::unique_ptr<GpuMesh> mesh;
  };

  GLint uniform(const char* name) const { return program.uniform(name); }

  void set_cuts(std::span<const DrawList::Plane> planes) const {
    std::array<Eigen::Vector4f, DrawList::cut_limit> cuts;
    for (std::size_t i = 0; i < cuts.size(); ++i)
      cuts[i] = i < planes.size() ? Eigen::Vector4f(planes[i].coeffs().cast<float>()) : Eigen::Vector4f(0, 0, 0, -1);
    glUniform4fv(uniform("cuts"), cuts.size(), cuts[0].data());
  }

  void set_look(const Transform& placement, const Colour& tint, const Eigen::Vector2f& opacity, float unlit) const {
    const Eigen::Isometry3d matrix = Eigen::Translation3d(placement.translation) * placement.rotation;
    glUniformMatrix4fv(uniform("world_from_mesh"), 1, GL_FALSE, Eigen::Matrix4f(matrix.matrix().cast<float>()).data());
    glUniform4f(uniform("tint"), tint.red, tint.green, tint.blue, tint.alpha);
    glUniform2fv(uniform("opacity"), 1, opacity.data());
    glUniform1f(uniform("unlit"), unlit);
  }

  void draw(const DrawList::Item& item, const DrawList& list) {
    constexpr std::array<std::array<float, 2>, 4> opacities{{{1.0F, 1.0F}, {0.1F, 0.3F}, {0.05F, 0.5F}, {1.0F, 1.0F}}};
    constexpr std::array<float, 4> unlit{0.0F, 0.0F, 0.6F, 1.0F};
    Uploaded& uploaded = meshes[item.mesh.get()];
    if (!uploaded.mesh) uploaded = {item.mesh, std::make_unique<GpuMesh>(*item.mesh)};
    uploaded.mesh->bind();
    set_cuts(std::span(list.cuts).first(item.is_cut ? list.cuts.size() : 0));
    set_look(item.placement, item.tint, Eigen::Vector2f(opacities[index_of(item.finish)].data()),
             unlit[index_of(item.finish)]);
    // Back faces are culled only for people, whose meshes alone are known to be closed.
    if (item.part <= part_for_member(0)) glEnable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * item.mesh->triangles.size()), GL_UNSIGNED_INT, nullptr);
    glDisable(GL_CULL_FACE);
  }

  void draw(const DrawList::Lines& lines, const DrawList& list) const {
    const GpuMesh ends(Mesh{.positions = lines.ends});
    set_cuts(std::span(list.cuts).first(lines.is_cut ? list.cuts.size() : 0));
    set_look({}, lines.colour, {1.0F, 1.0F}, 1.0F);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(lines.ends.size()));
  }

  Program program{vertex_shader, fragment_shader};
  AmbientOcclusion occlusion;
  bool is_software = false;
  Framebuffer canvas;
  Framebuffer draft;
  Framebuffer resolved;
  std::map<const Mesh*, Uploaded> meshes;
};

Renderer::Renderer(std::unique_ptr<Resources> resources) : gl_(std::move(resources)) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create() {
  if (epoxy_gl_version() < 33) return Error{.what = "Crewfit needs OpenGL 3.3, which this graphics driver lacks"};
  auto resources = std::make_unique<Resources>();
  for (const Status& linked : {resources->program.status(), resources->occlusion.status()})
    if (!linked) return linked.error();
  resources->is_software = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("llvmpipe") !=
                           std::string_view::npos;
  return std::unique_ptr<Renderer>(new Renderer(std::move(resources)));
}

bool Renderer::is_software() const { return gl_->is_software; }

void Renderer::draw_into(unsigned framebuffer, const DrawList& list, const Camera& camera, const Target& target) {
  std::erase_if(gl_->meshes, [](const auto& entry) { return entry.second.source.expired(); });
  // A software renderer takes seconds to multisample this many triangles.
  constexpr std::size_t multisample_triangle_limit = 500'000;
  std::size_t triangles = 0;
  for (const DrawList::Item& item : list.items) triangles += item.mesh->triangles.size();
  const GLuint canvas = target.is_high_quality && (!is_software() || triangles < multisample_triangle_limit)
                            ? gl_->canvas.bind(target.width, target.height, 4)
                            : gl_->draft.bind(target.width, target.height, 0);
  glViewport(0, 0, target.width, target.height);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_STENCIL_TEST);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClearColor(list.background().red, list.background().green, list.background().blue, 1.0F);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (GLenum i = 0; i < list.cuts.size(); ++i) glEnable(GL_CLIP_DISTANCE0 + i);

  const Eigen::Matrix4d clip_from_world = camera.clip_from_world(static_cast<double>(target.width) / target.height);
  const Eigen::Matrix3f view_from_world = camera.orientation().conjugate().toRotationMatrix().cast<float>();
  gl_->program.use();
  glUniformMatrix4fv(gl_->uniform("clip_from_world"), 1, GL_FALSE,
                     Eigen::Matrix4f(clip_from_world.cast<float>()).data());
  glUniformMatrix3fv(gl_->uniform("view_from_world"), 1, GL_FALSE, view_from_world.data());
  glUniform3fv(gl_->uniform("view_up"), 1, view_from_world.col(2).data());
  const auto draw_all = [&](DrawList::Finish finish) {
    for (const DrawList::Item& item : list.items)
      if (item.finish == finish && !is_out_of_view(item, list, clip_from_world)) gl_->draw(item, list);
  };
  draw_all(DrawList::Finish::solid);
  if (target.is_high_quality) draw_all(DrawList::Finish::ground);
  // Lines write no depth, or they would cause ambient occlusion.
  glDepthMask(GL_FALSE);
  for (const DrawList::Lines& lines : list.lines) gl_->draw(lines, list);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw_all(DrawList::Finish::glass);
  draw_all(DrawList::Finish::shell);

  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  for (GLenum i = 0; i < list.cuts.size(); ++i) glDisable(GL_CLIP_DISTANCE0 + i);

  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas);
  glBlitFramebuffer(0, 0, target.width, target.height, 0, 0, target.width, target.height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  if (target.is_high_quality)
    gl_->occlusion.apply(canvas, framebuffer, camera, target.width, target.height, is_software() ? 2 : 1);
  glBindVertexArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

std::vector<std::uint8_t> Renderer::draw_pixels(const DrawList& list, const Camera& camera, const Target& target) {
  draw_into(gl_->resolved.bind(target.width, target.height, 0), list, camera, target);
  std::vector<std::uint8_t> pixels(4 * static_cast<std::size_t>(target.width) *
                                   static_cast<std::size_t>(target.height));
  glReadPixels(0, 0, target.width, target.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  return pixels;
}

}  // namespace crewfit
