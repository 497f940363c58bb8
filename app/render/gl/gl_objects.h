#pragma once

#include <epoxy/gl.h>

#include <array>

#include "core/base/result.h"
#include "core/geometry/mesh.h"

// RAII wrappers of OpenGL objects. The context must be current in every call.
namespace crewfit {

class GpuMesh {
 public:
  explicit GpuMesh(const Mesh& mesh);
  ~GpuMesh();
  GpuMesh(const GpuMesh&) = delete;
  GpuMesh& operator=(const GpuMesh&) = delete;

  void bind() const { glBindVertexArray(array_); }

 private:
  GLuint array_ = 0;
  std::array<GLuint, 4> buffers_{};
};

/// A render target with colour and depth, optionally multisampled.
class Framebuffer {
 public:
  Framebuffer();
  ~Framebuffer();
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;

  GLuint bind(int width, int height, int samples);

 private:
  GLuint id_ = 0;
  std::array<GLuint, 2> storage_{};
  std::array<int, 3> shape_{};
};

/// A single-channel render target that can be sampled as a texture: depth or an 8-bit grey level.
class TextureTarget {
 public:
  explicit TextureTarget(bool is_depth);
  ~TextureTarget();
  TextureTarget(const TextureTarget&) = delete;
  TextureTarget& operator=(const TextureTarget&) = delete;

  void bind(int width, int height);
  void bind_texture() const { glBindTexture(GL_TEXTURE_2D, texture_); }

 private:
  bool is_depth_;
  GLuint id_ = 0;
  GLuint texture_ = 0;
  std::array<int, 2> shape_{};
};

class Program {
 public:
  Program(const char* vertex_source, const char* fragment_source);
  ~Program() { glDeleteProgram(id_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  Status status() const;
  void use() const { glUseProgram(id_); }
  GLint uniform(const char* name) const { return glGetUniformLocation(id_, name); }

 private:
  GLuint id_;
};

}  // namespace crewfit
