#pragma once

#include <QColor>
#include <QPointF>
#include <QString>
#include <QSurfaceFormat>
#include <string_view>

#include "core/geometry/mesh.h"
#include "core/io/files.h"

namespace crewfit {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QColor to_qt(const Colour& colour) { return QColor::fromRgbF(colour.red, colour.green, colour.blue); }

inline QPointF to_qt(const Vec2& pixel) { return {pixel.x(), pixel.y()}; }
inline Vec2 from_qt(const QPointF& pixel) { return {pixel.x(), pixel.y()}; }
inline Path path_of(const QString& name) { return path_from_text(name.toStdString()); }

inline QSurfaceFormat opengl_format() {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  return format;
}

}  // namespace crewfit
