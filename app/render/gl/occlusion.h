#pragma once

#include "app/render/camera.h"
#include "app/render/gl/gl_objects.h"

namespace crewfit {

/// Screen-space ambient occlusion (SSAO): darkens creases and contacts from the depth buffer, as a depth cue.
class AmbientOcclusion {
 public:
  AmbientOcclusion();

  Status status() const;

  /// Reads depth from framebuffer `scene` and darkens `picture`. Occlusion is computed at 1/`coarseness` resolution.
  void apply(GLuint scene, GLuint picture, const Camera& camera, int width, int height, int coarseness);

 private:
  Program occlusion_pass_;
  Program blur_pass_;
  Program composite_pass_;
  TextureTarget depth_{true};
  TextureTarget shade_{false};
  TextureTarget smoothed_{false};
  GpuMesh no_vertices_{Mesh{}};
};

}  // namespace crewfit
