#pragma once

#include <QOpenGLWidget>
#include <QTimer>

#include "app/render/gl/renderer.h"

namespace crewfit {

/// An OpenGL view with an orbit camera: left drag orbits, right or middle drag pans, and the wheel zooms. It redraws
/// only when something has changed.
class SceneView : public QOpenGLWidget {
 public:
  SceneView();
  ~SceneView() override;

  const Camera& camera() const { return camera_; }
  void set_camera(const Camera& camera);
  /// A wide field of view means a view from someone's eyes. The mouse then turns the head instead of orbiting.
  bool is_first_person() const { return camera_.field_of_view > radians(60); }

  const DrawList& list() const { return list_; }
  Vec2 extent() const { return {width(), std::max(height(), 1)}; }
  std::optional<Vec2> pixel_of(const Vec3& point) const { return camera_.pixel_of(point, extent()); }

  /// Rebuilds the draw list, and redraws the scene only if it has changed.
  void refresh();
  void refresh_overlay() { overlay_->update(); }

  /// Captures the view at full quality, with markers and dimensions but without tool handles.
  QImage screenshot();

  bool stays_orthographic = false;  ///< If false, orbiting switches back to perspective.

 protected:
  virtual DrawList describe() = 0;
  virtual void paint_over(QPainter& /*painter*/) {}

  /// Whether the mouse has moved far enough since the press to count as a drag rather than a click.
  bool has_dragged() const { return dragged_ > 4; }

  void initializeGL() override;
  void paintGL() override;
  void resizeEvent(QResizeEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void release_renderer();
  void camera_moved();
  void paint_axes(QPainter& painter) const;

  Result<std::unique_ptr<Renderer>> renderer_ = Error{};
  Camera camera_;
  DrawList list_;
  QWidget* overlay_;  ///< A separate 2D layer, so that highlighting a handle does not redraw the scene.
  QPointF last_mouse_;
  double dragged_ = 0.0;
  QTimer moving_;
};

/// The colour of the x, y or z axis.
QColor axis_colour(Eigen::Index axis);

}  // namespace crewfit
