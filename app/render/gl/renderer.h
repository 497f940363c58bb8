#pragma once

#include <memory>

#include "app/render/camera.h"
#include "app/render/draw_list.h"
#include "core/base/result.h"

namespace crewfit {

/// Draws draw lists with plain OpenGL 3.3, in a window or with no display. Its context must be current in every call,
/// the destructor's too.
class Renderer {
 public:
  struct Target {
    int width = 0;
    int height = 0;
    bool is_fine = true;  ///< With smooth edges and ambient occlusion.
  };

  static Result<std::unique_ptr<Renderer>> create();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  void draw_into(unsigned framebuffer, const DrawList& list, const Camera& camera, const Target& target);

  /// Red, green, blue and alpha bytes, from the bottom row up.
  std::vector<std::uint8_t> draw_pixels(const DrawList& list, const Camera& camera, const Target& target);

  /// Whether the processor does the drawing, so that fine pictures are best kept for stills.
  bool is_software() const;

 private:
  struct Resources;
  explicit Renderer(std::unique_ptr<Resources> resources);

  std::unique_ptr<Resources> gl_;
};

}  // namespace crewfit
