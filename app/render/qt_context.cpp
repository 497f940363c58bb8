#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "app/render/offscreen_context.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

struct QtContext final : OffscreenContext {
  void make_current() override { context.makeCurrent(&surface); }

  QOffscreenSurface surface;
  QOpenGLContext context;
};

}  // namespace

Result<std::unique_ptr<OffscreenContext>> make_qt_context() {
  auto made = std::make_unique<QtContext>();
  made->surface.setFormat(opengl_format());
  made->surface.create();
  made->context.setFormat(opengl_format());
  if (!made->context.create() || !made->context.makeCurrent(&made->surface))
    return Error{.what = "pictures need OpenGL 3.3, which this graphics driver lacks"};
  return {std::move(made)};
}

}  // namespace crewfit
