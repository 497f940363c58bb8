// crewfit_grasp_sheet FILE.png: every grasp from two sides, closed by touch on a plain solid of its usual size.

#include <fmt/format.h>

#include <QGuiApplication>
#include <QPainter>

#include "app/cli/study_commands.h"
#include "app/render/output/offscreen_renderer.h"
#include "app/render/qt_support.h"

#include "report/wording/wording.h"
#include "tests/support/files.h"
#include "tests/support/grips.h"

namespace crewfit {
namespace {

constexpr QSize view(230, 200);
constexpr int caption = 24;
constexpr int columns = 4;

DrawList picture_of(const Body& body, const Skin& skin, const GraspType& type) {
  const Specimen specimen(body, type, Side::right);
  const Grasp grasp = close_hand(body, specimen.grasp_pose, specimen.grasp_scene);
  if (grasp.states.empty()) throw std::runtime_error(type.name + " does not close");
  // Held out as for a handshake.
  const Transform shown{about_y(-pi / 2)};
  DrawList list{.items = {item_of(hand_mesh(body, skin, Side::right, grasp.closed())), item_of(specimen.mesh)}};
  for (DrawList::Item& item : list.items) item.placement = shown * inverse(grasp.closed().wrist);
  return list;
}

Status write_sheet(const Path& file) {
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  OffscreenRenderer renderer;
  const Body body = make_body(Sex::male, 50.0);
  const Skin skin = make_skin(body);
  const int rows = (static_cast<int>(grasp_types().size()) + columns - 1) / columns;
  QImage sheet(columns * 2 * view.width(), rows * (view.height() + caption), QImage::Format_RGB32);
  sheet.fill(Qt::white);
  QPainter painter(&sheet);
  int index = 0;
  for (const GraspType& type : grasp_types()) {
    const DrawList list = picture_of(body, skin, type);
    const QPoint corner(index % columns * 2 * view.width(), index / columns * (view.height() + caption));
    ++index;
    for (const auto& [place, yaw, pitch] : {std::tuple{0, 90.0, 72.0}, {1, 62.0, 12.0}}) {
      const Camera camera{{.target = {0.078, 0.035, 0.005},
                           .yaw = radians(yaw),
                           .pitch = radians(pitch),
                           .distance = 0.088 / Camera{{.distance = 1}}.half_height(),
                           .orthographic = true}};
      painter.drawImage(corner + QPoint(place * (view.width() - 3), 0),
                        must(renderer.render(list, camera, view - QSize(3, 0))));
    }
    painter.drawText(
        QRect(corner + QPoint(0, view.height()), QSize(2 * view.width(), caption - 4)), Qt::AlignCenter,
        to_qt(fmt::format("{}{} ({})", spaced(type.name), type.in_cutkosky_taxonomy ? "*" : "", type.example)));
  }
  painter.end();
  return write_file(file, png_bytes(sheet));
}

}  // namespace
}  // namespace crewfit

int main(int argc, char** argv) {
  try {
    crewfit::must(crewfit::write_sheet(argc > 1 ? argv[1] : "grasps.png"));
    return 0;
  } catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 2;
  }
}
