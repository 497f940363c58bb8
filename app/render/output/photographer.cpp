#include "app/render/output/photographer.h"

#include <QBuffer>
#include <QGuiApplication>

#include "app/render/markers.h"
#include "app/render/staging/volume_picture.h"
#include "reach/pose/poser.h"
#include "report/pages/score_report.h"

namespace crewfit {

Photographer::Photographer(std::shared_ptr<QOffscreenSurface> surface) {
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

Photographer::~Photographer() {
  if (context_) context_->make_current();
}

Result<QImage> Photographer::take(const DrawList& list, const Camera& camera, const QSize& size) {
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

Showing showing_for(const PictureRequest& request, Units units) {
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

Camera camera_for(Stage& stage, const PictureRequest& request, const Showing& showing) {
  if (request.saved_view) return {request.saved_view->orbit};
  return stage.camera_for(showing, request.viewpoint, static_cast<double>(request.width) / request.height);
}

Result<QImage> Photographer::take(Stage& stage, const PictureRequest& request, Units units) {
  Showing showing = showing_for(request, units);
  if (!request.volumes.empty())
    showing.volumes =
        std::make_shared<const VolumePicture>(picture_of(stage.run().world(), request.volumes, request.look));
  showing.results = request.volumes.empty();
  if (const VolumeRequest* const first = request.volumes.empty() ? nullptr : &request.volumes.front()->request;
      first != nullptr && !first->lineage.empty() && !first->lineage.front().posture.empty())
    showing.postures[first->member] =
        Poser(stage.run().assessment.stances[first->member], first->lineage.front().stated, {}).held();
  const Camera camera = camera_for(stage, request, showing);
  return take(stage.describe(showing, camera), camera, {request.width, request.height});
}

std::string png_bytes(const QImage& image) {
  // For PNG, Qt's "quality" is how little time to spend on compressing.
  constexpr int quick = 70;
  QBuffer buffer;
  image.save(&buffer, "PNG", quick);
  return buffer.data().toStdString();
}

std::string data_url(const QImage& image) {
  return "data:image/png;base64," + QByteArray::fromStdString(png_bytes(image)).toBase64().toStdString();
}

PictureMaker picture_maker(Stage& stage, Units units, Photographer& photographer, std::optional<Error>& trouble,
                           Progress* progress) {
  return [&, units, progress](const PictureRequest& request) -> Result<std::string> {
    if (is_cancelled(progress)) return Error{};
    const auto crew = static_cast<double>(stage.run().world().crew.size());
    report(progress, "Drawing the report", (request.member ? static_cast<double>(*request.member) : crew) / (crew + 1));
    const Result<QImage> image = photographer.take(stage, request, units);
    if (!image) return *(trouble = image.error());
    return data_url(*image);
  };
}

std::string illustrated_report(Stage& stage, Units units, Photographer& photographer, std::optional<Error>& trouble,
                               Progress* progress) {
  return format_report(stage.run(), units, picture_maker(stage, units, photographer, trouble, progress),
                       stage.volumes(progress));
}

std::string illustrated_comparison(Stage& before, Stage& after, Units units, Photographer& photographer,
                                   std::optional<Error>& trouble, Progress* progress) {
  return format_comparison({before.run(), picture_maker(before, units, photographer, trouble, progress)},
                           {after.run(), picture_maker(after, units, photographer, trouble, progress)}, units);
}

}  // namespace crewfit
