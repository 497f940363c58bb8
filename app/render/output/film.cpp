#include "app/render/output/film.h"

#include <fmt/format.h>

#include <QPainter>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/render/qt_support.h"
#include "kinematics/motion/timing.h"

namespace crewfit {
namespace {

Result<QImage> still(DrawListBuilder& builder, OffscreenRenderer& renderer, Shot shot, double time) {
  shot.options.time = time;
  shot.options.check.reset();
  shot.options.selected.clear();
  shot.options.envelopes = false;
  if (shot.is_from_eyes) shot.camera = builder.camera_for(shot.options, Viewpoint::eyes, 1.0);
  return renderer.render(builder.describe(shot.options, shot.camera), shot.camera, shot.size);
}

}  // namespace

Shot shot_for(DrawListBuilder& builder, const PictureRequest& request, Units units) {
  const ViewOptions options = view_options_for(request, units);
  ViewOptions whole = options;
  whole.traces = true;
  return {options,
          camera_for(builder, request, whole),
          {request.width, request.height},
          request.viewpoint == Viewpoint::eyes};
}

Result<QImage> render_filmstrip(DrawListBuilder& builder, OffscreenRenderer& renderer, const Shot& shot, int count,
                                double until) {
  constexpr int widest = 8192;
  const int columns = std::clamp(widest / shot.size.width(), 1, count <= 6 ? count : 6);
  QImage strip(shot.size.width() * columns, shot.size.height() * ((count - 1) / columns + 1), QImage::Format_RGB32);
  if (strip.isNull()) return Error{.where = "--strip", .what = "the picture would be too large"};
  strip.fill(Qt::white);
  for (int i = 0; i < count; ++i) {
    const double time = until * i / (count - 1);
    Result<QImage> image = still(builder, renderer, shot, time);
    if (!image) return image;
    const QPoint corner(i % columns * shot.size.width(), i / columns * shot.size.height());
    QPainter painter(&strip);
    painter.drawImage(corner, *image);
    painter.drawText(corner + QPoint(shot.size.width() - 64, 18), to_qt(fmt::format("{:.2f} s", time)));
  }
  return strip;
}

Result<std::string> render_video(DrawListBuilder& builder, OffscreenRenderer& renderer, const Shot& shot,
                                 Progress* progress) {
  constexpr int timeout_ms = 120'000;
  const QString program = QStandardPaths::findExecutable("ffmpeg");
  if (program.isEmpty())
    return Error{.what =
                     "a film is made by the program ffmpeg, which is not on the PATH; install it, or export a .glb"};
  const QTemporaryDir folder;
  if (!folder.isValid()) return Error{.what = "there is no folder for temporary files"};

  // The pad filter is there because H.264 in yuv420p needs an even width and height.
  QProcess ffmpeg;
  const QString size = to_qt(fmt::format("{}x{}", shot.size.width(), shot.size.height()));
  ffmpeg.start(program, {"-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "bgr0", "-s", size, "-r",
                         QString::number(frame_rate), "-i", "-", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt",
                         "yuv420p", "-movflags", "+faststart", folder.filePath("film.mp4")});
  bool is_going = ffmpeg.waitForStarted(timeout_ms);
  std::optional<Error> error;
  const std::size_t frames = builder.run().timeline.frame_count();
  for (std::size_t i = 0; i < frames && is_going && !error; ++i) {
    report(progress, "Drawing the film", static_cast<double>(i) / static_cast<double>(frames));
    const Result<QImage> image = is_cancelled(progress)
                                     ? Error{.what = "cancelled"}
                                     : still(builder, renderer, shot, static_cast<double>(i) / frame_rate);
    if (image)
      ffmpeg.write(reinterpret_cast<const char*>(image->constBits()), image->sizeInBytes());
    else
      error = image.error();
    while (is_going && ffmpeg.bytesToWrite() > 0) is_going = ffmpeg.waitForBytesWritten(timeout_ms);
  }
  ffmpeg.closeWriteChannel();
  ffmpeg.waitForFinished(timeout_ms);
  if (error) return *error;
  if (!is_going || ffmpeg.state() != QProcess::NotRunning || ffmpeg.exitStatus() != QProcess::NormalExit ||
      ffmpeg.exitCode() != 0)
    return Error{.what = "ffmpeg failed: " +
                         (ffmpeg.readAllStandardError() + ffmpeg.errorString().toUtf8()).trimmed().toStdString()};
  return read_file(path_of(folder.filePath("film.mp4")), 4096 * megabyte);
}

}  // namespace crewfit
