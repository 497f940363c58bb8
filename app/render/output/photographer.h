#pragma once

#include <QImage>

#include "app/render/gl/offscreen_context.h"
#include "app/render/gl/renderer.h"
#include "app/render/staging/stage.h"

namespace crewfit {

/// Renders still images without a window. A QGuiApplication must exist, for the fonts.
class Photographer {
 public:
  /// Off the GUI thread, pass a surface that was made on the GUI thread.
  explicit Photographer(std::shared_ptr<QOffscreenSurface> surface = nullptr);
  ~Photographer();
  Photographer(const Photographer&) = delete;
  Photographer& operator=(const Photographer&) = delete;

  Result<QImage> take(const DrawList& list, const Camera& camera, const QSize& size);
  Result<QImage> take(Stage& stage, const PictureRequest& request, Units units);

 private:
  std::unique_ptr<OffscreenContext> context_;
  Result<std::unique_ptr<Renderer>> renderer_ = Error{};
};

Showing showing_for(const PictureRequest& request, Units units);
Camera camera_for(Stage& stage, const PictureRequest& request, const Showing& showing);

std::string png_bytes(const QImage& image);
std::string data_url(const QImage& image);

/// Returns a callback that renders pictures as data URLs, and sets `error` on failure. The arguments must outlive it.
PictureMaker picture_maker(Stage& stage, Units units, Photographer& photographer, std::optional<Error>& trouble,
                           Progress* progress = nullptr);

std::string illustrated_report(Stage& stage, Units units, Photographer& photographer, std::optional<Error>& trouble,
                               Progress* progress = nullptr);
std::string illustrated_comparison(Stage& before, Stage& after, Units units, Photographer& photographer,
                                   std::optional<Error>& trouble, Progress* progress = nullptr);

}  // namespace crewfit
