#include "app/render/output/offscreen_renderer.h"

#include <QBuffer>
#include <QGuiApplication>

#include "app/render/markers.h"
#include "app/render/output/report_media.h"
#include "app/render/staging/volume_picture.h"
#include "reach/pose/poser.h"
#include "report/pages/score_report.h"

namespace crewfit {

OffscreenRenderer::OffscreenRenderer(std::shared_ptr<QOffscreenSurface> surface) {
  Result<std::unique_ptr<OffscreenContext>> made =
      QGuiApplication::platformName() == "offscreen"
          ? make_egl_context()
          : make_qt_context(surface ? std::move(surface) : make_qt_surface());
  if (made) {
    context_ = std::move(*made);
    context_->make_current();
  }
  renderer_ = context_ ? Renderer::create() : made.error();
}

OffscreenRenderer::~OffscreenRenderer() {
  if (context_) context_->make_current();
}

Result<QImage> OffscreenRenderer::render(const DrawList& list, const Camera& camera, const QSize& size) {
  if (!renderer_) return renderer_.error();
  context_->make_current();
  const std::vector<std::uint8_t> pixels = (*renderer_)->draw_pixels(list, camera, {size.width(), size.height()});
  QImage image = QImage(pixels.data(), size.width(), size.height(), QImage::Format_RGBX8888)
                     .mirrored()
                     .convertToFormat(QImage::Format_RGB32);
  QPainter painter(&image);
  paint_markers(painter, list, camera, size);
  painter.end();
  return image;
}

ViewOptions view_options_for(const PictureRequest& request, Units units) {
  const ViewSpec* const saved = request.saved_view;
  const bool is_from_eyes = request.viewpoint == Viewpoint::eyes;
  return {.member = request.member,
          .alone = request.member && !is_from_eyes,
          .check = request.check,
          .posed = request.posed,
          .time = request.time,
          .traces = request.traces,
          .envelopes = request.envelopes,
          .measures = request.posed && !request.member && !request.time,
          .cut_away = saved ? saved->cut_away : !is_from_eyes,
          .sections = saved ? saved->sections : std::vector<SectionPlane>{},
          .units = units,
          .vision = request.vision,
          .score = request.score};
}

Camera camera_for(DrawListBuilder& builder, const PictureRequest& request, const ViewOptions& options) {
  if (request.saved_view) return {request.saved_view->orbit};
  return builder.camera_for(options, request.viewpoint, static_cast<double>(request.width) / request.height);
}

Result<QImage> OffscreenRenderer::render(DrawListBuilder& builder, const PictureRequest& request, Units units) {
  ViewOptions options = view_options_for(request, units);
  if (!request.volumes.empty())
    options.volumes =
        std::make_shared<const VolumePicture>(picture_of(builder.run().world(), request.volumes, request.look));
  options.results = request.volumes.empty();
  if (request.stopped != nullptr) builder.show_stop(*request.stopped, options);
  if (const VolumeRequest* const first = request.volumes.empty() ? nullptr : &request.volumes.front()->request;
      first != nullptr && !first->lineage.empty() && !first->lineage.front().posture.empty())
    options.postures[first->member] =
        Poser(builder.run().assessment.stances[first->member], first->lineage.front().stated, {}).held();
  const Camera camera = camera_for(builder, request, options);
  DrawList list = builder.describe(options, camera);
  if (!request.has_legend) list.legend.clear();
  return render(list, camera, {request.width, request.height});
}

std::string png_bytes(const QImage& image) {
  // For PNG, Qt's "quality" is how little time to spend on compressing.
  constexpr int quick = 70;
  QBuffer buffer;
  image.save(&buffer, "PNG", quick);
  return buffer.data().toStdString();
}

std::string png_url(const QImage& image) {
  return "data:image/png;base64," + QByteArray::fromStdString(png_bytes(image)).toBase64().toStdString();
}

PictureMaker picture_maker(DrawListBuilder& builder, Units units, OffscreenRenderer& renderer,
                           std::optional<Error>& error, Progress* progress) {
  return [&, units, progress](const PictureRequest& request) -> Result<std::string> {
    if (is_cancelled(progress)) return Error{};
    const auto crew = static_cast<double>(builder.run().world().crew.size());
    report(progress, "Drawing the report", (request.member ? static_cast<double>(*request.member) : crew) / (crew + 1));
    if (request.form == PictureForm::logo) return logo_url(builder.run().compiled);
    if (request.form == PictureForm::model) return model_url(builder, view_options_for(request, units));
    const Result<QImage> image = renderer.render(builder, request, units);
    if (!image) return *(error = image.error());
    return png_url(*image);
  };
}

Json illustrated_report(DrawListBuilder& builder, const CrewFix& fix, Units units, OffscreenRenderer& renderer,
                        std::optional<Error>& error, Progress* progress) {
  return report_values(builder.run(), units, picture_maker(builder, units, renderer, error, progress),
                       builder.volumes(progress), fix);
}

std::string illustrated_comparison(DrawListBuilder& before, DrawListBuilder& after, Units units,
                                   OffscreenRenderer& renderer, std::optional<Error>& error, Progress* progress) {
  return format_comparison({before.run(), picture_maker(before, units, renderer, error, progress)},
                           {after.run(), picture_maker(after, units, renderer, error, progress)}, units);
}

}  // namespace crewfit
