#pragma once

#include <memory>

#include "app/render/camera.h"
#include "app/render/draw_list.h"
#include "core/base/result.h"

namespace crewfit {

/// Renders draw lists with OpenGL 3.3, in a window or offscreen. Its context must be current in every call, including
/// the destructor.
class Renderer {
 public:
  struct Target {
    int width = 0;
    int height = 0;
    bool is_high_quality = true;  ///< With multisampling and ambient occlusion.
  };

  static Result<std::unique_ptr<Renderer>> create();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void draw_into(unsigned framebuffer, const DrawList& list, const Camera& camera, const Target& target);

  /// Renders to RGBA bytes, from the bottom row up.
  std::vector<std::uint8_t> draw_pixels(const DrawList& list, const Camera& camera, const Target& target);

  /// Whether rendering is in software (llvmpipe), where high quality is too slow for moving views.
  bool is_software() const;

 private:
  struct Resources;
  explicit Renderer(std::unique_ptr<Resources> resources);

  std::unique_ptr<Resources> gl_;
};

}  // namespace crewfit
