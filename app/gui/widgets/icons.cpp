#include "app/gui/widgets/icons.h"

#include <QApplication>
#include <QIconEngine>
#include <QPalette>
#include <QSvgRenderer>

#include "app/render/markers.h"
#include "report/pages/templates.h"

namespace crewfit {
namespace {

/// SVG paths in a 24 by 24 view box.
constexpr auto drawings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"home", "M3 12l9-8 9 8M6 10v10h4v-6h4v6h4V10"},
    {"new", "M6 3h8l5 5v13H6zM14 3v5h5"},
    {"open", "M3 19V5h6l2 2h8v3M3 19l3-9h16l-3 9z"},
    {"save", "M4 4h13l3 3v13H4zM8 4v5h7V4M7 20v-7h10v7"},
    {"import", "M12 3v11M8 10l4 4 4-4M4 14v6h16v-6"},
    {"report", "M6 3h8l5 5v13H6zM9 17v-3M12.5 17v-6M16 17v-4"},
    {"undo", "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4"},
    {"redo", "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4"},
    {"select", "M6 3v16l4.5-4 3 6.5 2.5-1.2-3-6.3H19z"},
    {"move", "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"},
    {"turn", "M19.5 14A8 8 0 1118 7M18.5 2.5v5h-5"},
    {"pose", "M13 4.5a2 2 0 10-4 0 2 2 0 104 0M11 8v6l-4 7M11 14l4 2v5M5 13l2.5-3.5 3.5-1 5 .5 4-4"},
    {"seat", "M6 3l2.5 12H18M9 15l-1 6M17 15l1 6M9.5 4l1.8 8H17"},
    {"control", "M17 6a3 3 0 10-6 0 3 3 0 106 0M13.3 9L11.5 17M5 21v-2a2 2 0 012-2h10a2 2 0 012 2v2z"},
    {"tape", "M2.5 16L16 2.5 21.5 8 8 21.5zM6.5 12l2 2M9.5 9l3 3M12.5 6l2 2"},
    {"distance", "M4 4v16M20 4v16M6.5 12h11M9 9.5L6.5 12 9 14.5M15 9.5l2.5 2.5-2.5 2.5"},
    {"person", "M15.5 7a3.5 3.5 0 10-7 0 3.5 3.5 0 107 0M5 21v-1a7 6.5 0 0114 0v1"},
    {"check", "M4 4h16v16H4zM8 12.5l3 3 5-7"},
    {"box", "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9"},
    {"cylinder", "M19 6a7 3 0 10-14 0 7 3 0 1014 0v12a7 3 0 01-14 0V6"},
    {"sphere", "M21 12a9 9 0 10-18 0 9 9 0 1018 0M3 12a9 3.5 0 0018 0"},
    {"part", "M12 6l7 12H5z"},
    {"group", "M3 19V6h6l2 2h10v11z"},
    {"section", "M14 4H5v16h9zM14 2v20M17.5 4H20v2.5M20 10.5v3M20 17.5V20h-2.5M5 13l9-9M7 20l7-7"},
    {"cut", "M4 20V4h10v6h6v10zM17.5 4H20v2.5"},
    {"envelope", "M3 18a9 11 0 0118 0M12 18l5-7M13 18a1 1 0 10-2 0 1 1 0 102 0"},
    {"eye", "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M15 12a3 3 0 10-6 0 3 3 0 106 0"},
    {"hidden", "M2 10c5 8 15 8 20 0M12 16v3.5M6 14l-2 3M18 14l2 3"},
    {"camera", "M3 8h4l2-3h6l2 3h4v11H3zM15.5 13a3.5 3.5 0 10-7 0 3.5 3.5 0 107 0"},
    {"frame", "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M10 10h4v4h-4z"},
    {"snap", "M5 4v8a7 7 0 0014 0V4h-4v8a3 3 0 01-6 0V4zM5 8h4M15 8h4"},
    {"flip", "M4 8h16M16 4l4 4-4 4M20 16H4M8 12l-4 4 4 4"},
    {"close", "M6 6l12 12M18 6L6 18"},
    {"play", "M7 4l13 8-13 8z"},
    {"pause", "M8 4v16M16 4v16"},
    {"stop", "M6 6h12v12H6z"},
    {"trace", "M3 19c9 0 4-12 13-12M21 7a2.5 2.5 0 10-5 0 2.5 2.5 0 105 0"},
    {"search", "M16 10a6 6 0 10-12 0 6 6 0 1012 0M14.5 14.5L20 20"},
});

class PaintedIcon final : public QIconEngine {
 public:
  using Brush = std::function<void(QPainter&, const QRectF&, QIcon::Mode)>;

  explicit PaintedIcon(Brush brush) : brush_(std::move(brush)) {}

  QIconEngine* clone() const override { return new PaintedIcon(brush_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    painter->save();
    brush_(*painter, rect, mode);
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap made(size);
    made.fill(Qt::transparent);
    QPainter painter(&made);
    paint(&painter, made.rect(), mode, state);
    painter.end();
    return made;
  }

 private:
  Brush brush_;
};

}  // namespace

QIcon icon(std::string_view name) {
  const auto* const drawing = std::ranges::find(drawings, name, &decltype(drawings)::value_type::first);
  if (drawing == drawings.end()) return {};
  return QIcon(new PaintedIcon([path = drawing->second](QPainter& painter, const QRectF& rect, QIcon::Mode mode) {
    const QColor ink = QApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                                     QPalette::ButtonText);
    const std::string svg =
        render_template("icon.svg", Json::object({{"steps", path}, {"colour", ink.name().toStdString()}}));
    QSvgRenderer(QByteArray::fromStdString(svg)).render(&painter, rect);
  }));
}

QIcon badge_icon(Verdict verdict) {
  return QIcon(new PaintedIcon([verdict](QPainter& painter, const QRectF& rect, QIcon::Mode /*mode*/) {
    painter.translate(rect.center());
    painter.scale(rect.width() / 17, rect.width() / 17);
    paint_badge(painter, {}, verdict);
  }));
}

}  // namespace crewfit
