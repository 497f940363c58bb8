#pragma once

#include <QImage>

#include "app/render/offscreen_context.h"
#include "app/render/renderer.h"
#include "app/render/stage.h"

namespace crewfit {

/// Makes still pictures without a window. A QGuiApplication must exist, for the fonts.
class Photographer {
 public:
  Photographer();
  ~Photographer();
  Photographer(const Photographer&) = delete;
  Photographer& operator=(const Photographer&) = delete;

  Result<QImage> take(const DrawList& list, const Camera& camera, const QSize& size);
  Result<QImage> take(Stage& stage, const PictureRequest& request);

 private:
  std::unique_ptr<OffscreenContext> context_;
  Result<std::unique_ptr<Renderer>> renderer_ = Error{};
};

std::string png_bytes(const QImage& image);

/// The report with its pictures. If they cannot be drawn, `trouble` is set to the reason.
std::string illustrated_report(Stage& stage, std::optional<Error>& trouble);

}  // namespace crewfit
