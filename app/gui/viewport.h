#pragma once

#include <QOpenGLWidget>
#include <QTimer>

#include "app/gui/session.h"
#include "app/render/renderer.h"

namespace crewfit {

/// The 3D view. Left drag orbits, right or middle drag pans, the wheel zooms, and a click picks. It draws on demand.
class Viewport : public QOpenGLWidget {
 public:
  explicit Viewport(Session& session);
  ~Viewport() override;

  void look_from(Viewpoint viewpoint);
  const Camera& camera() const { return camera_; }

  std::function<void(PartId)> part_picked;
  std::function<void(std::size_t)> check_picked;

 protected:
  void initializeGL() override;
  void paintGL() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  Vec2 extent() const { return {width(), std::max(height(), 1)}; }
  void release_renderer();
  void camera_moved();
  void pick_at(const Vec2& pixel);

  Session& session_;
  Result<std::unique_ptr<Renderer>> renderer_ = Error{};
  Camera camera_;
  QPointF last_mouse_;
  double dragged_ = 0.0;
  QTimer moving_;
};

}  // namespace crewfit
