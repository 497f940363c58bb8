#pragma once

#include <QColor>
#include <QString>
#include <QSurfaceFormat>
#include <string_view>

#include "core/geometry/mesh.h"

namespace crewfit {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QColor to_qt(const Colour& colour) { return QColor::fromRgbF(colour.red, colour.green, colour.blue); }

inline QSurfaceFormat opengl_format() {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  return format;
}

}  // namespace crewfit
