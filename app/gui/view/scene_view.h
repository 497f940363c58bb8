#pragma once

#include <QOpenGLWidget>
#include <QTimer>

#include "app/render/gl/renderer.h"

namespace crewfit {

/// A 3D picture that the mouse moves round: left drag orbits, right or middle drag pans, and the wheel zooms. It draws
/// only when something has changed.
class SceneView : public QOpenGLWidget {
 public:
  SceneView();
  ~SceneView() override;

  const Camera& camera() const { return camera_; }
  void set_camera(const Camera& camera);
  /// A wide view is someone's own: the mouse then turns the head instead of orbiting.
  bool is_first_person() const { return camera_.field_of_view > radians(60); }

  const DrawList& list() const { return list_; }
  Vec2 extent() const { return {width(), std::max(height(), 1)}; }
  std::optional<Vec2> pixel_of(const Vec3& point) const { return camera_.pixel_of(point, extent()); }

  /// Describes the scene again, and redraws what differs.
  void refresh();
  void refresh_overlay() { overlay_->update(); }

  /// At full quality, with the markers and dimensions but no handles.
  QImage screenshot();

  bool stays_orthographic = false;  ///< Otherwise orbiting brings perspective back.

 protected:
  virtual DrawList describe() = 0;
  virtual void paint_over(QPainter& /*painter*/) {}

  /// Whether the mouse has gone far enough since it was pressed for this not to be a click.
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
  QWidget* overlay_;  ///< Apart, so that a handle can light up without the scene being drawn again.
  QPointF last_mouse_;
  double dragged_ = 0.0;
  QTimer moving_;
};

/// Of x, y and z.
QColor axis_colour(Eigen::Index axis);

}  // namespace crewfit
