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

/// Needs no display at all. Only on Linux, where Qt has no way to do without one.
Result<std::unique_ptr<OffscreenContext>> make_egl_context();

/// Qt makes and frees these only on the interface's thread.
std::shared_ptr<QOffscreenSurface> make_qt_surface();

/// Through Qt's connection to the display, for the calling thread.
Result<std::unique_ptr<OffscreenContext>> make_qt_context(std::shared_ptr<QOffscreenSurface> surface);

}  // namespace crewfit
