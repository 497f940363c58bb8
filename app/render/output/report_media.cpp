#include "app/render/output/report_media.h"

#include <fmt/format.h>

#include <QDataStream>
#include <QFileInfo>
#include <QImageReader>

#include "app/render/output/offscreen_renderer.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

constexpr std::size_t most_triangles = 400'000;

struct ModelBytes {
  QByteArray vertices;
  QByteArray indices;
  quint32 vertex_count = 0;
};

/// A vertex is three 32-bit floats, its colour as three bytes, and a byte that says whether it may be cut away.
void add_item(const DrawList::Item& item, const Vec3& centre, ModelBytes& model) {
  QDataStream vertices(&model.vertices, QIODevice::Append);
  QDataStream indices(&model.indices, QIODevice::Append);
  vertices.setByteOrder(QDataStream::LittleEndian);
  indices.setByteOrder(QDataStream::LittleEndian);
  vertices.setFloatingPointPrecision(QDataStream::SinglePrecision);
  const Mesh& mesh = *item.mesh;
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    // A grid of a quarter of a millimetre, in powers of two, compresses well.
    for (const double place : Vec3(item.placement * Vec3(mesh.positions[i].cast<double>()) - centre))
      vertices << std::round(place * 4096) / 4096;
    for (const auto channel : {&Colour::red, &Colour::green, &Colour::blue})
      vertices << static_cast<quint8>(
          255 * std::clamp(std::lerp(mesh.colours[i].*channel, item.tint.*channel, item.tint.alpha), 0.0F, 1.0F));
    vertices << static_cast<quint8>(item.is_cut ? 255 : 0);
  }
  for (const TriangleIndices& corners : mesh.triangles)
    for (const std::uint32_t corner : corners) indices << model.vertex_count + corner;
  model.vertex_count += static_cast<quint32>(mesh.positions.size());
}

}  // namespace

Result<std::string> logo_url(const CompiledStudy& study) {
  constexpr qint64 most_bytes = 10'000'000;
  constexpr int most_pixels = 8000;
  const auto refused = [&](std::string_view why) {
    return Error{.what = fmt::format("The logo {} {}.", study.cover.logo->text, why)};
  };
  if (!study.logo) return refused("was not found");
  const QString name = to_qt(text_of(*study.logo));
  if (!QFileInfo(name).isFile()) return refused("is not a file");
  QImageReader reader(name);
  reader.setDecideFormatFromContent(true);
  reader.setAutoTransform(true);
  if (QFileInfo(name).size() > most_bytes || std::max(reader.size().width(), reader.size().height()) > most_pixels)
    return refused("is over 10 MB or 8,000 pixels, and was left out");
  const QImage image = reader.format() == "png" || reader.format() == "jpeg" ? reader.read() : QImage();
  if (image.isNull()) return refused("is not a PNG or JPEG picture that can be read");
  // The page shows it at a third of this height, on a canvas of one shape.
  QImage canvas(720, 168, QImage::Format_ARGB32);
  canvas.fill(Qt::transparent);
  QPainter(&canvas).drawImage(0, 0, image.scaled(canvas.size(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
  return png_url(canvas);
}

std::string model_url(DrawListBuilder& builder, ViewOptions options) {
  constexpr double furthest_shown = 3.0;
  options.measures = false;
  const Camera camera = builder.camera_for(options, Viewpoint::oblique, 1.5);
  std::vector<DrawList::Item> items = builder.describe(options, camera).items;
  Box crew;
  for (const DrawList::Item& item : items)
    if (member_of(item.part)) crew.extend(item.placed_bounds());
  if (crew.isEmpty()) crew = grown(Box(camera.target), camera.half_height());
  const auto distance = [&](const DrawList::Item& item) {
    return member_of(item.part) ? -1.0 : crew.exteriorDistance(item.placed_bounds());
  };
  std::erase_if(items, [&](const DrawList::Item& item) {
    return item.finish != DrawList::Finish::solid || distance(item) > furthest_shown;
  });
  std::ranges::stable_sort(items, {}, distance);
  ModelBytes model;
  std::size_t triangles = 0;
  bool is_whole = true;
  for (const DrawList::Item& item : items) {
    const bool has_room = triangles + item.mesh->triangles.size() <= most_triangles;
    is_whole &= has_room;
    if (!has_room) continue;
    triangles += item.mesh->triangles.size();
    add_item(item, crew.center(), model);
  }
  QByteArray bytes;
  QDataStream header(&bytes, QIODevice::WriteOnly);
  header.setByteOrder(QDataStream::LittleEndian);
  header.setFloatingPointPrecision(QDataStream::SinglePrecision);
  header << static_cast<double>(model.vertex_count) << (is_whole ? 1.0 : 0.0) << camera.yaw << camera.pitch
         << crew.sizes().x() / 2 << crew.sizes().y() / 2 << crew.sizes().z() / 2 << 0.0;
  // Qt puts the length, as four bytes, before zlib's stream.
  return "data:application/zlib;base64," +
         qCompress(bytes + model.vertices + model.indices, 3).mid(4).toBase64().toStdString();
}

}  // namespace crewfit
