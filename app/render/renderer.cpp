#include "app/render/renderer.h"

#include <epoxy/gl.h>

#include <map>

#include "app/render/shaders.h"

namespace crewfit {
namespace {

class GpuMesh {
 public:
  explicit GpuMesh(const Mesh& mesh) {
    glGenVertexArrays(1, &array_);
    glBindVertexArray(array_);
    glGenBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
    upload_attribute(0, mesh.positions);
    upload_attribute(1, mesh.normals);
    upload_attribute(2, mesh.colours);
    upload(GL_ELEMENT_ARRAY_BUFFER, buffers_[3], mesh.triangles);
  }
  ~GpuMesh() {
    glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
    glDeleteVertexArrays(1, &array_);
  }
  GpuMesh(const GpuMesh&) = delete;
  GpuMesh& operator=(const GpuMesh&) = delete;

  void bind() const { glBindVertexArray(array_); }

 private:
  template <typename T>
  static void upload(GLenum kind, GLuint buffer, const std::vector<T>& values) {
    glBindBuffer(kind, buffer);
    glBufferData(kind, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
  }
  template <typename T>
  void upload_attribute(GLuint location, const std::vector<T>& values) {
    if (values.empty()) return;
    upload(GL_ARRAY_BUFFER, buffers_[location], values);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, sizeof(T), nullptr);
    glEnableVertexAttribArray(location);
  }

  GLuint array_ = 0;
  std::array<GLuint, 4> buffers_{};
};

class Framebuffer {
 public:
  Framebuffer() {
    glGenFramebuffers(1, &id_);
    glGenRenderbuffers(2, storage_.data());
  }
  ~Framebuffer() {
    glDeleteFramebuffers(1, &id_);
    glDeleteRenderbuffers(2, storage_.data());
  }
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;

  GLuint bind(int width, int height, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, id_);
    if (std::exchange(shape_, {width, height, samples}) == std::array{width, height, samples}) return id_;
    for (std::size_t i = 0; i < 2; ++i) {
      glBindRenderbuffer(GL_RENDERBUFFER, storage_[i]);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, width,
                                       height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                storage_[i]);
    }
    return id_;
  }

 private:
  GLuint id_ = 0;
  std::array<GLuint, 2> storage_{};
  std::array<int, 3> shape_{};
};

Result<GLuint> link_program() {
  const GLuint program = glCreateProgram();
  for (const auto& [kind, source] :
       {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  std::array<char, 500> log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  return Error{.what = std::string("the graphics driver refused Crewfit's shaders: ") + log.data()};
}

/// Whether all of an item is off the screen or cut away. Most of an airframe is, and a software renderer is slow.
bool is_out_of_view(const DrawList::Item& item, const DrawList& list, const Eigen::Matrix4d& clip_from_world) {
  const auto is_wholly_beyond = [&](const Eigen::Vector4d& plane) {
    return plane.dot((item.bounds.center() + item.shift).homogeneous()) >
           plane.head<3>().cwiseAbs().dot(item.bounds.sizes()) / 2;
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

  GLint uniform(const char* name) const { return glGetUniformLocation(program, name); }

  void set_cuts(std::span<const DrawList::Plane> planes) const {
    std::array<Eigen::Vector4f, DrawList::cut_limit> cuts;
    for (std::size_t i = 0; i < cuts.size(); ++i)
      cuts[i] = i < planes.size() ? Eigen::Vector4f(planes[i].coeffs().cast<float>()) : Eigen::Vector4f(0, 0, 0, -1);
    glUniform4fv(uniform("cuts"), cuts.size(), cuts[0].data());
  }

  void set_look(const Vec3& shift, const Colour& tint, const Eigen::Vector2f& opacity, float unlit) const {
    glUniform3fv(uniform("shift"), 1, Vec3f(shift.cast<float>()).data());
    glUniform4f(uniform("tint"), tint.red, tint.green, tint.blue, tint.alpha);
    glUniform2fv(uniform("opacity"), 1, opacity.data());
    glUniform1f(uniform("unlit"), unlit);
  }

  void draw(const DrawList::Item& item, const DrawList& list) {
    constexpr std::array<std::array<float, 2>, 3> opacities{{{1.0F, 1.0F}, {0.08F, 0.3F}, {0.07F, 0.55F}}};
    Uploaded& uploaded = meshes[item.mesh.get()];
    if (!uploaded.mesh) uploaded = {item.mesh, std::make_unique<GpuMesh>(*item.mesh)};
    uploaded.mesh->bind();
    set_cuts(std::span(list.cuts).first(item.is_cut ? list.cuts.size() : 0));
    set_look(item.shift, item.tint, Eigen::Vector2f(opacities[index_of(item.finish)].data()),
             item.finish == DrawList::Finish::shell ? 0.6F : 0.0F);
    // Only people are closed, and so only their hidden halves can be skipped.
    if (item.part <= part_for_member(0)) glEnable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * item.mesh->triangles.size()), GL_UNSIGNED_INT, nullptr);
    glDisable(GL_CULL_FACE);
  }

  void draw(const DrawList::Lines& lines, const DrawList& list) const {
    const GpuMesh ends(Mesh{.positions = lines.ends});
    set_cuts(std::span(list.cuts).first(lines.is_cut ? list.cuts.size() : 0));
    set_look(Vec3::Zero(), lines.colour, {1.0F, 1.0F}, 1.0F);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(lines.ends.size()));
  }

  GLuint program = 0;
  bool is_software = false;
  Framebuffer canvas;
  Framebuffer resolved;
  std::map<const Mesh*, Uploaded> meshes;
};

Renderer::Renderer(std::unique_ptr<Resources> resources) : gl_(std::move(resources)) {}

Renderer::~Renderer() { glDeleteProgram(gl_->program); }

Result<std::unique_ptr<Renderer>> Renderer::create() {
  if (epoxy_gl_version() < 33) return Error{.what = "Crewfit needs OpenGL 3.3, which this graphics driver lacks"};
  const Result<GLuint> program = link_program();
  if (!program) return program.error();
  auto resources = std::make_unique<Resources>();
  resources->program = *program;
  resources->is_software = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("llvmpipe") !=
                           std::string_view::npos;
  return std::unique_ptr<Renderer>(new Renderer(std::move(resources)));
}

bool Renderer::is_software() const { return gl_->is_software; }

void Renderer::draw_into(unsigned framebuffer, const DrawList& list, const Camera& camera, const Target& target) {
  std::erase_if(gl_->meshes, [](const auto& entry) { return entry.second.source.expired(); });
  const GLuint canvas = gl_->canvas.bind(target.width, target.height, target.antialiased ? 4 : 0);
  glViewport(0, 0, target.width, target.height);
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_STENCIL_TEST);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glClearColor(0.925F, 0.941F, 0.961F, 1.0F);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (GLenum i = 0; i < list.cuts.size(); ++i) glEnable(GL_CLIP_DISTANCE0 + i);

  const Eigen::Matrix4d clip_from_world = camera.clip_from_world(static_cast<double>(target.width) / target.height);
  const Eigen::Matrix3f view_from_world = camera.orientation().conjugate().toRotationMatrix().cast<float>();
  glUseProgram(gl_->program);
  glUniformMatrix4fv(gl_->uniform("clip_from_world"), 1, GL_FALSE,
                     Eigen::Matrix4f(clip_from_world.cast<float>()).data());
  glUniformMatrix3fv(gl_->uniform("view_from_world"), 1, GL_FALSE, view_from_world.data());
  glUniform3fv(gl_->uniform("view_up"), 1, view_from_world.col(2).data());
  const auto draw_all = [&](DrawList::Finish finish) {
    for (const DrawList::Item& item : list.items)
      if (item.finish == finish && !is_out_of_view(item, list, clip_from_world)) gl_->draw(item, list);
  };
  draw_all(DrawList::Finish::solid);
  for (const DrawList::Lines& lines : list.lines) gl_->draw(lines, list);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask(GL_FALSE);
  draw_all(DrawList::Finish::glass);
  draw_all(DrawList::Finish::shell);

  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  for (GLenum i = 0; i < list.cuts.size(); ++i) glDisable(GL_CLIP_DISTANCE0 + i);
  glBindVertexArray(0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas);
  glBlitFramebuffer(0, 0, target.width, target.height, 0, 0, target.width, target.height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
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
