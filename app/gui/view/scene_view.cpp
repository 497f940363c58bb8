#include "app/gui/view/scene_view.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QOpenGLContext>

#include "app/render/markers.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

bool look_the_same(const DrawList& a, const DrawList& b) {
  const auto same_item = [](const DrawList::Item& x, const DrawList::Item& y) {
    return (x.mesh == y.mesh || x.finish == DrawList::Finish::ground) && x.finish == y.finish && x.tint == y.tint &&
           x.is_cut == y.is_cut && x.placement.translation == y.placement.translation &&
           x.placement.rotation == y.placement.rotation;
  };
  const auto same_lines = [](const DrawList::Lines& x, const DrawList::Lines& y) { return x.ends == y.ends; };
  const auto same_cut = [](const DrawList::Plane& x, const DrawList::Plane& y) { return x.coeffs() == y.coeffs(); };
  return a.is_dark == b.is_dark && std::ranges::equal(a.items, b.items, same_item) &&
         std::ranges::equal(a.lines, b.lines, same_lines) && std::ranges::equal(a.cuts, b.cuts, same_cut);
}

}  // namespace

QColor axis_colour(Eigen::Index axis) {
  return std::array{QColor(224, 72, 64), QColor(52, 168, 83), QColor(58, 128, 236)}[static_cast<std::size_t>(axis)];
}

SceneView::SceneView() : overlay_(new QWidget(this)) {
  setFormat(opengl_format());
  setMinimumSize(320, 240);
  overlay_->setAttribute(Qt::WA_TransparentForMouseEvents);
  overlay_->installEventFilter(this);
  moving_.setSingleShot(true);
  moving_.setInterval(250);
  connect(&moving_, &QTimer::timeout, this, [this] { update(); });
}

SceneView::~SceneView() {
  if (context()) context()->disconnect(this);
  release_renderer();
}

void SceneView::release_renderer() {
  makeCurrent();
  renderer_ = Error{};
  doneCurrent();
}

void SceneView::set_camera(const Camera& camera) {
  camera_ = camera;
  refresh();
  update();
}

void SceneView::refresh() {
  const DrawList before = std::exchange(list_, describe());
  refresh_overlay();
  if (look_the_same(before, list_)) return;
  if (QGuiApplication::mouseButtons() != Qt::NoButton) moving_.start();
  update();
}

void SceneView::initializeGL() {
  renderer_ = Renderer::create();
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &SceneView::release_renderer);
}

void SceneView::paintGL() {
  if (!renderer_) return;
  const QSize pixels = size() * devicePixelRatioF();
  const bool must_hurry = moving_.isActive() && (*renderer_)->is_software();
  (*renderer_)->draw_into(defaultFramebufferObject(), list_, camera_, {pixels.width(), pixels.height(), !must_hurry});
}

QImage SceneView::screenshot() {
  moving_.stop();
  QImage image = grabFramebuffer().convertToFormat(QImage::Format_RGB32);
  QPainter painter(&image);
  paint_markers(painter, list_, camera_, size());
  painter.end();
  return image;
}

void SceneView::resizeEvent(QResizeEvent* event) {
  QOpenGLWidget::resizeEvent(event);
  overlay_->setGeometry(rect());
}

void SceneView::paint_axes(QPainter& painter) const {
  const QPointF origin(38, height() - 36);
  for (Eigen::Index axis = 0; axis < 3; ++axis) {
    const Vec3 seen = camera_.orientation().conjugate() * Vec3::Unit(axis);
    const QPointF way(seen.x(), -seen.y());
    if (seen.head<2>().norm() < 0.2) continue;
    painter.setPen(QPen(axis_colour(axis), 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(origin, origin + way * 20);
    painter.drawText(QRectF(origin + way * 29 - QPointF(8, 9), QSizeF(16, 16)), Qt::AlignCenter,
                     QString("xyz").at(axis));
  }
}

bool SceneView::eventFilter(QObject* watched, QEvent* event) {
  if (watched != overlay_ || event->type() != QEvent::Paint) return false;
  QPainter painter(overlay_);
  paint_markers(painter, list_, camera_, size());
  paint_axes(painter);
  painter.setPen(Qt::gray);
  if (!renderer_) painter.drawText(rect(), Qt::AlignCenter, to_qt(renderer_.error().message()));
  paint_over(painter);
  return true;
}

void SceneView::camera_moved() {
  moving_.start();
  set_camera(camera_);
}

void SceneView::mousePressEvent(QMouseEvent* event) {
  last_mouse_ = event->position();
  dragged_ = 0.0;
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) return;
  const QPointF change = event->position() - std::exchange(last_mouse_, event->position());
  dragged_ += change.manhattanLength();
  if (!has_dragged()) return;
  if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
    const double radians_per_pixel = is_first_person() ? -0.002 : 0.007;
    const Vec3 eye = camera_.position();
    camera_.yaw -= change.x() * radians_per_pixel;
    camera_.pitch = std::clamp(camera_.pitch + change.y() * radians_per_pixel, -pi / 2, pi / 2);
    camera_.orthographic = stays_orthographic && !is_first_person();
    if (is_first_person()) camera_.target += eye - camera_.position();
  } else {
    camera_.target +=
        camera_.orientation() * Vec3(-change.x(), change.y(), 0) * (2 * camera_.half_height() / extent().y());
  }
  camera_moved();
}

void SceneView::wheelEvent(QWheelEvent* event) {
  const double factor = std::pow(0.999, event->angleDelta().y());
  if (is_first_person()) {
    camera_.field_of_view = std::clamp(camera_.field_of_view * factor, radians(61), radians(120));
  } else {
    // Zoom towards the pointer: the point under it, at the target's depth, stays fixed on screen.
    const double distance = std::clamp(camera_.distance * factor, 0.05, 1e7);
    const Vec2 offset = (from_qt(event->position()) - extent() / 2) * (2 * camera_.half_height() / extent().y());
    camera_.target += camera_.orientation() * Vec3(offset.x(), -offset.y(), 0) * (1 - distance / camera_.distance);
    camera_.distance = distance;
  }
  camera_moved();
}

}  // namespace crewfit
