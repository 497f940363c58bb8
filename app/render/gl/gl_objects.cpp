#include "app/render/gl/gl_objects.h"

#include <utility>

namespace crewfit {
namespace {

template <typename T>
void upload(GLenum kind, GLuint buffer, const std::vector<T>& values) {
  glBindBuffer(kind, buffer);
  glBufferData(kind, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
}

template <typename T>
void upload_attribute(GLuint location, GLuint buffer, const std::vector<T>& values) {
  if (values.empty()) return;
  upload(GL_ARRAY_BUFFER, buffer, values);
  glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, sizeof(T), nullptr);
  glEnableVertexAttribArray(location);
}

}  // namespace

GpuMesh::GpuMesh(const Mesh& mesh) {
  glGenVertexArrays(1, &array_);
  glBindVertexArray(array_);
  glGenBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
  upload_attribute(0, buffers_[0], mesh.positions);
  upload_attribute(1, buffers_[1], mesh.normals);
  upload_attribute(2, buffers_[2], mesh.colours);
  upload(GL_ELEMENT_ARRAY_BUFFER, buffers_[3], mesh.triangles);
}

GpuMesh::~GpuMesh() {
  glDeleteBuffers(static_cast<GLsizei>(buffers_.size()), buffers_.data());
  glDeleteVertexArrays(1, &array_);
}

Framebuffer::Framebuffer() {
  glGenFramebuffers(1, &id_);
  glGenRenderbuffers(2, storage_.data());
}

Framebuffer::~Framebuffer() {
  glDeleteFramebuffers(1, &id_);
  glDeleteRenderbuffers(2, storage_.data());
}

GLuint Framebuffer::bind(int width, int height, int samples) {
  glBindFramebuffer(GL_FRAMEBUFFER, id_);
  if (std::exchange(shape_, {width, height, samples}) == std::array{width, height, samples}) return id_;
  for (std::size_t i = 0; i < 2; ++i) {
    glBindRenderbuffer(GL_RENDERBUFFER, storage_[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              storage_[i]);
  }
  return id_;
}

TextureTarget::TextureTarget(bool is_depth) : is_depth_(is_depth) {
  glGenFramebuffers(1, &id_);
  glGenTextures(1, &texture_);
}

TextureTarget::~TextureTarget() {
  glDeleteFramebuffers(1, &id_);
  glDeleteTextures(1, &texture_);
}

void TextureTarget::bind(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, id_);
  if (std::exchange(shape_, {width, height}) == std::array{width, height}) return;
  bind_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, is_depth_ ? GL_DEPTH_COMPONENT24 : GL_R8, width, height, 0,
               is_depth_ ? GL_DEPTH_COMPONENT : GL_RED, GL_FLOAT, nullptr);
  for (const GLenum filter : std::array<GLenum, 2>{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D, filter, is_depth_ ? GL_NEAREST : GL_LINEAR);
  for (const GLenum axis : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth_ ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                         texture_, 0);
  if (!is_depth_) return;
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

Program::Program(const char* vertex_source, const char* fragment_source) : id_(glCreateProgram()) {
  for (const auto& [kind, source] :
       {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id_);
}

Status Program::status() const {
  GLint linked = 0;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked != 0) return Done{};
  std::array<char, 500> log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  return Error{.what = std::string("the graphics driver refused Crewfit's shaders: ") + log.data()};
}

}  // namespace crewfit
