// crewfit_body_sheet FILE.png: the extremes of ANSUR II standing, seated, crouched and reaching overhead.

#include <fmt/format.h>

#include <QGuiApplication>
#include <QPainter>

#include "app/cli/study_commands.h"
#include "app/render/output/offscreen_renderer.h"
#include "app/render/qt_support.h"
#include "kinematics/ik/posture_solver.h"
#include "reach/stance/seated_posture.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

constexpr QSize cell(250, 420);

Figure solved(const Body& body, const std::vector<Goal>& goals) {
  const Posture start = standing_posture(body);
  const SupportPolygon support = support_of_both_feet(body, pose_of(body.skeleton, start));
  return {must(solve_posture(body, start, {.goals = goals, .support = &support})).posture};
}

std::array<Figure, 4> figures_of(const Body& body) {
  const double height = body.dimensions["stature"];
  const PlacedSeat stool{"", translation({-0.25, 0, 0.42}), {.knee_point = {0.38, 0, 0}, .back_angle = radians(8)}};
  const auto touch = [&](BodyPart hand, const Vec3& place) {
    return Goal{.part = hand, .place = Locus{place * height}, .grip = Grip::fingertip};
  };
  return {Figure{standing_posture(body)},
          seated_figure(body, stool, Vec2::Zero(), Surroundings({.floor = 0.0}, {}), SittingPosture::natural),
          solved(body, {{.part = BodyPart::pelvis, .place = Locus{{0, 0, 0.27 * height}, Locus::Kind::plane}},
                        touch(BodyPart::left_hand, {0.36, 0.1, 0.27}),
                        touch(BodyPart::right_hand, {0.36, -0.1, 0.27})}),
          solved(body, {touch(BodyPart::left_hand, {0.1, 0.12, 1.2}), touch(BodyPart::right_hand, {0.1, -0.12, 1.2})})};
}

void paint_column(const Subject& person, const std::string& title, int column, OffscreenRenderer& renderer,
                  QPainter& painter) {
  const Body body = make_body(*person.sex, person.dimensions);
  const Skin skin = make_skin(body, suit_colour(index_of(body.sex)));
  int top = 0;
  for (const Figure& figure : figures_of(body)) {
    const auto mesh =
        std::make_shared<const Mesh>(pose_skin(body, skin, pose_of(body.skeleton, figure.posture), figure.seat));
    const bool is_low =
        figure.posture.world_from_root.translation.z() < 0.7 * body.skeleton.rest[Joint::l_hip].z() || figure.seat;
    const QSize size(cell.width(), is_low ? 320 : cell.height() + (top > 0 ? 80 : 0));
    const double half = size.height() / 400.0;
    const Camera camera{{.target = {is_low ? 0.1 : 0.0, 0, half - 0.04},
                         .yaw = radians(is_low ? 58 : 28),
                         .pitch = radians(5),
                         .distance = half / Camera{{.distance = 1}}.half_height(),
                         .orthographic = true}};
    painter.drawImage(column * cell.width(), top,
                      must(renderer.render({.items = {{.mesh = mesh, .bounds = bounds_of(*mesh)}}}, camera, size)));
    top += size.height();
  }
  painter.drawText(QRect(column * cell.width(), top, cell.width(), 40), Qt::AlignCenter,
                   to_qt(fmt::format("{}\n{:.0f} mm, {:.0f} kg", title, 1000 * body.dimensions["stature"],
                                     body.dimensions["weightkg"])));
}

Status write_sheet(const Path& file) {
  const std::unique_ptr<QGuiApplication> qt = start_qt_for_pictures();
  OffscreenRenderer renderer;
  QImage sheet(8 * cell.width(), 1605, QImage::Format_RGB32);
  sheet.fill(Qt::white);
  QPainter painter(&sheet);
  int column = 0;
  for (const Sex sex : both_sexes) {
    std::vector<Subject> people = ansur_people();
    std::erase_if(people, [&](const Subject& person) { return person.sex != sex; });
    const auto stature = [](const Subject& person) { return person.dimensions["stature"]; };
    const auto weight = [](const Subject& person) { return person.dimensions["weightkg"]; };
    const auto stoutness = [&](const Subject& person) { return weight(person) / stature(person) / stature(person); };
    for (const auto& [word, person] : {std::pair{"smallest", std::ranges::min(people, {}, stature)},
                                       {"largest", std::ranges::max(people, {}, stature)},
                                       {"thinnest", std::ranges::min(people, {}, stoutness)},
                                       {"heaviest", std::ranges::max(people, {}, weight)}})
      paint_column(person, fmt::format("{} {}", word, sex == Sex::female ? "woman" : "man"), column++, renderer,
                   painter);
  }
  painter.end();
  return write_file(file, png_bytes(sheet));
}

}  // namespace
}  // namespace crewfit

int main(int argc, char** argv) {
  try {
    crewfit::must(crewfit::write_sheet(argc > 1 ? argv[1] : "bodies.png"));
    return 0;
  } catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 2;
  }
}
