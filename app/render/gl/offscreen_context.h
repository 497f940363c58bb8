#pragma once

#include <memory>

#include "core/base/result.h"

class QOffscreenSurface;

namespace crewfit {

/// An OpenGL 3.3 context that belongs to no window.
class OffscreenContext {
 public:
  virtual ~OffscreenContext() = default;
  virtual void make_current() = 0;
};

/// Makes a surfaceless EGL context, which needs no display. Linux only, where Qt cannot make one without a display.
Result<std::unique_ptr<OffscreenContext>> make_egl_context();

/// Makes a surface for `make_qt_context`. Qt requires it to be created and destroyed on the GUI thread.
std::shared_ptr<QOffscreenSurface> make_qt_surface();

/// Makes a context for the calling thread through Qt, which needs a display.
Result<std::unique_ptr<OffscreenContext>> make_qt_context(std::shared_ptr<QOffscreenSurface> surface);

}  // namespace crewfit
