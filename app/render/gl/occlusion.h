#pragma once

#include "app/render/camera.h"
#include "app/render/gl/gl_objects.h"

namespace crewfit {

/// Darkens creases and what lies close under other things, from the depths in the picture, so that depth reads.
class AmbientOcclusion {
 public:
  AmbientOcclusion();

  Status status() const;

  /// Takes depth from `scene` and shades `picture`. The shade is found for every `coarseness`-th pixel each way.
  void apply(GLuint scene, GLuint picture, const Camera& camera, int width, int height, int coarseness);

 private:
  Program find_;
  Program smooth_;
  Program lay_on_;
  TextureTarget depth_{true};
  TextureTarget shade_{false};
  TextureTarget smoothed_{false};
  GpuMesh no_vertices_{Mesh{}};
};

}  // namespace crewfit
