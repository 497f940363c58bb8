#include "app/gui/viewport.h"

#include <QMouseEvent>
#include <QOpenGLContext>

#include "app/render/markers.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

constexpr double click_slack = 4.0;

}  // namespace

Viewport::Viewport(Session& session) : session_(session) {
  setObjectName("viewport");
  setFormat(opengl_format());
  setMinimumSize(320, 240);
  moving_.setSingleShot(true);
  moving_.setInterval(250);
  connect(&moving_, &QTimer::timeout, this, [this] { update(); });
}

Viewport::~Viewport() {
  if (context()) context()->disconnect(this);
  release_renderer();
}

void Viewport::release_renderer() {
  makeCurrent();
  renderer_ = Error{};
  doneCurrent();
}

void Viewport::look_from(Viewpoint viewpoint) {
  if (session_.stage())
    camera_ = session_.stage()->camera_for(session_.showing, viewpoint, extent().x() / extent().y());
  update();
}

void Viewport::initializeGL() {
  renderer_ = Renderer::create();
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_renderer);
}

void Viewport::paintGL() {
  const DrawList list = session_.stage() ? session_.stage()->describe(session_.showing, camera_) : DrawList{};
  if (renderer_) {
    const QSize pixels = size() * devicePixelRatioF();
    const bool must_hurry = moving_.isActive() && (*renderer_)->is_software();
    (*renderer_)->draw_into(defaultFramebufferObject(), list, camera_, {pixels.width(), pixels.height(), !must_hurry});
  }

  // Painted apart and laid over, since Qt's OpenGL painter does not smooth edges.
  QImage overlay(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied);
  overlay.setDevicePixelRatio(devicePixelRatioF());
  overlay.fill(Qt::transparent);
  QPainter painter(&overlay);
  paint_markers(painter, list, camera_, size());
  painter.setPen(Qt::darkGray);
  if (!renderer_)
    painter.drawText(rect(), Qt::AlignCenter, to_qt(renderer_.error().message()));
  else if (list.items.empty())
    painter.drawText(rect(), Qt::AlignCenter, session_.is_busy() ? "Opening…" : "Open a study, or drop a mesh here");
  painter.end();
  QPainter(this).drawImage(0, 0, overlay);
}

void Viewport::camera_moved() {
  moving_.start();
  update();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  last_mouse_ = event->position();
  dragged_ = 0.0;
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF change = event->position() - std::exchange(last_mouse_, event->position());
  dragged_ += change.manhattanLength();
  if (dragged_ < click_slack) return;
  if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
    constexpr double radians_per_pixel = 0.007;
    camera_.yaw -= change.x() * radians_per_pixel;
    camera_.pitch = std::clamp(camera_.pitch + change.y() * radians_per_pixel, -pi / 2, pi / 2);
    camera_.orthographic = false;
  } else {
    camera_.target +=
        camera_.orientation() * Vec3(-change.x(), change.y(), 0) * (2 * camera_.half_height() / extent().y());
  }
  camera_moved();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && dragged_ < click_slack)
    pick_at({event->position().x(), event->position().y()});
}

void Viewport::wheelEvent(QWheelEvent* event) {
  // Towards the pointer: the point under it, at the target's depth, stays put.
  const double distance = std::clamp(camera_.distance * std::pow(0.999, event->angleDelta().y()), 0.05, 1e5);
  const Vec2 offset =
      (Vec2(event->position().x(), event->position().y()) - extent() / 2) * (2 * camera_.half_height() / extent().y());
  camera_.target += camera_.orientation() * Vec3(offset.x(), -offset.y(), 0) * (1 - distance / camera_.distance);
  camera_.distance = distance;
  camera_moved();
}

void Viewport::pick_at(const Vec2& pixel) {
  if (!session_.stage()) return;
  const DrawList list = session_.stage()->describe(session_.showing, camera_);
  std::optional<std::size_t> check;
  double nearest = marker_radius + 1;
  for (const DrawList::Marker& marker : list.markers) {
    const std::optional<Vec2> at = camera_.pixel_of(marker.point, extent());
    if (!marker.check || !at || (*at - pixel).norm() > nearest) continue;
    nearest = (*at - pixel).norm();
    check = marker.check;
  }
  if (check)
    check_picked(*check);
  else
    part_picked(pick(list, camera_.ray_through(pixel, extent())));
}

}  // namespace crewfit
