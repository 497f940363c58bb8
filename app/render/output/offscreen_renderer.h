#pragma once

#include <QImage>

#include "app/render/gl/offscreen_context.h"
#include "app/render/gl/renderer.h"
#include "app/render/staging/draw_list_builder.h"

namespace crewfit {

/// Renders still images without a window. A QGuiApplication must exist, for the fonts.
class OffscreenRenderer {
 public:
  /// Off the GUI thread, pass a surface that was made on the GUI thread.
  explicit OffscreenRenderer(std::shared_ptr<QOffscreenSurface> surface = nullptr);
  ~OffscreenRenderer();
  OffscreenRenderer(const OffscreenRenderer&) = delete;
  OffscreenRenderer& operator=(const OffscreenRenderer&) = delete;

  Result<QImage> render(const DrawList& list, const Camera& camera, const QSize& size);
  Result<QImage> render(DrawListBuilder& builder, const PictureRequest& request, Units units);

 private:
  std::unique_ptr<OffscreenContext> context_;
  Result<std::unique_ptr<Renderer>> renderer_ = Error{};
};

ViewOptions view_options_for(const PictureRequest& request, Units units);
Camera camera_for(DrawListBuilder& builder, const PictureRequest& request, const ViewOptions& options);

std::string png_bytes(const QImage& image);
std::string png_url(const QImage& image);

/// Returns a callback that renders pictures as data URLs, and sets `error` on failure. The arguments must outlive it.
PictureMaker picture_maker(DrawListBuilder& builder, Units units, OffscreenRenderer& renderer,
                           std::optional<Error>& error, Progress* progress = nullptr);

/// The values of report.html.
Json illustrated_report(DrawListBuilder& builder, const CrewFix& fix, Units units, OffscreenRenderer& renderer,
                        std::optional<Error>& error, Progress* progress = nullptr);
std::string illustrated_comparison(DrawListBuilder& before, DrawListBuilder& after, Units units,
                                   OffscreenRenderer& renderer, std::optional<Error>& error,
                                   Progress* progress = nullptr);

}  // namespace crewfit
