#pragma once

#include <memory>

#include "core/base/result.h"

namespace crewfit {

/// An OpenGL 3.3 context that belongs to no window.
class OffscreenContext {
 public:
  virtual ~OffscreenContext() = default;
  virtual void make_current() = 0;
};

/// Needs no display at all. Only on Linux, where Qt has no way to do without one.
Result<std::unique_ptr<OffscreenContext>> make_egl_context();

/// Through Qt's connection to the display.
Result<std::unique_ptr<OffscreenContext>> make_qt_context();

}  // namespace crewfit
