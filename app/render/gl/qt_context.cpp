#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "app/render/gl/offscreen_context.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

struct QtContext final : OffscreenContext {
  void make_current() override { context.makeCurrent(surface.get()); }

  std::shared_ptr<QOffscreenSurface> surface;
  QOpenGLContext context;
};

}  // namespace

std::shared_ptr<QOffscreenSurface> make_qt_surface() {
  auto surface = std::make_shared<QOffscreenSurface>();
  surface->setFormat(opengl_format());
  surface->create();
  return surface;
}

Result<std::unique_ptr<OffscreenContext>> make_qt_context(std::shared_ptr<QOffscreenSurface> surface) {
  auto made = std::make_unique<QtContext>();
  made->surface = std::move(surface);
  made->context.setFormat(opengl_format());
  if (!made->context.create() || !made->context.makeCurrent(made->surface.get()))
    return Error{.what = "pictures need OpenGL 3.3, which this graphics driver lacks"};
  return {std::move(made)};
}

}  // namespace crewfit
