#include "app/gui/forms/form_panel.h"
#include "app/gui/view/session_view.h"
#include "app/render/qt_support.h"
#include "study/edit/fit_edits.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

using SeatIn = Form::Get<SeatSpec&>;

void add_adjuster_rows(Form& form, const Element& seat, const SeatIn& spec, std::size_t slot, const std::string& name) {
  Session& session = form.session();
  const auto adjuster = [spec, slot](Study& study) -> AdjusterSpec& { return spec(study).adjusters[slot]; };
  form.heading(to_qt("The sitter adjusts: " + name));
  form.text(
      "Adjuster", [adjuster](Study& study) { return adjuster(study).name; },
      [&session, adjuster](const std::string& to) {
        session.edit("Rename", [&](Study& study) { adjuster(study).name = to; });
      });
  add_parts_row(form, "Slides", [adjuster](Study& study) -> std::vector<Reference>& { return adjuster(study).parts; });
  add_direction_row(
      form, "Along", "", [adjuster](Study& study) { return std::optional(adjuster(study).axis); },
      [adjuster](Study& study, const std::optional<Vec3>& axis) {
        adjuster(study).axis = axis.value_or(adjuster(study).axis);
      });
  for (const auto& [label, end] : {std::pair{"From", &Range::low}, {"To", &Range::high}})
    form.number(
        label, Quantity::length(), [adjuster, which = end](Study& study) { return adjuster(study).range.*which; },
        [adjuster, seat, which = end](Study& study, double value) {
          adjuster(study).range.*which = value;
          clamp_to_seat_travel(study, seat.name);
        });
  form.buttons({{to_qt("Remove " + name), [&session, seat, name] {
                   if (exists(session.study(), seat))
                     session.edit("Remove an adjuster", [&](Study& study) { remove_adjuster(study, seat.name, name); });
                 }}});
}

}  // namespace

void add_seat_rows(Form& form, const Element& element) {
  const SeatIn spec = [element](Study& study) -> SeatSpec& { return *find_named(study.objects, element.name)->seat; };
  const auto seat = [spec](Study& study) -> Seat& { return spec(study).seat; };
  const auto pan_angle = [seat](Study& study) { return std::asin(seat(study).pan_direction().z()); };
  const auto pan_depth = [seat](Study& study) { return (seat(study).knee_point - seat(study).sit_point).norm(); };
  const auto set_pan = [seat](Study& study, double angle, double depth) {
    seat(study).knee_point = seat(study).sit_point + about_y(-angle) * Vec3(depth, 0, 0);
  };
  form.heading("Seat");
  form.number("Back angle", Quantity::angle(), [seat](Study& study) -> double& { return seat(study).back_angle; })
      ->setToolTip("From vertical");
  form.number("Pan angle", Quantity::angle(), pan_angle,
              [=](Study& study, double angle) { set_pan(study, angle, pan_depth(study)); })
      ->setToolTip("Front up");
  form.number("Pan depth", Quantity::length(), pan_depth,
              [=](Study& study, double depth) { set_pan(study, pan_angle(study), depth); });
  const auto add_travel = [&](const char* label, Range Seat::* travel, double Range::* end) {
    const double sign = end == &Range::low ? -1.0 : 1.0;
    form.number(
        label, Quantity::length(), [=](Study& study) { return sign * (seat(study).*travel).*end; },
        [=](Study& study, double by) {
          (seat(study).*travel).*end = sign * by;
          clamp_to_seat_travel(study, element.name);
        });
  };
  add_travel("Travel back", &Seat::travel_x, &Range::low);
  add_travel("Travel forward", &Seat::travel_x, &Range::high);
  add_travel("Travel down", &Seat::travel_z, &Range::low);
  add_travel("Travel up", &Seat::travel_z, &Range::high);
  form.point("Sit point", Quantity::length(), [seat](Study& study) -> Vec3& { return seat(study).sit_point; });
  form.point(
      "H-point", Quantity::length(),
      [seat](Study& study, Eigen::Index axis) { return (seat(study).sit_point + h_point_offset(seat(study)))[axis]; },
      [seat](Study& study, Eigen::Index axis, double value) {
        const double move = value - (seat(study).sit_point + h_point_offset(seat(study)))[axis];
        seat(study).sit_point[axis] += move;
        seat(study).knee_point[axis] += move;
      });
  add_declared_rows(form, spec, seat_keys);
  form.note([&session = form.session(), element](Study&) {
    return session.is_current() && parts_of(session, element).empty()
               ? "No part is named as this seat, so what lies under the sitter is hard, and stays put when the seat "
                 "slides."
               : "";
  });
  const std::vector<std::string> names =
      names_of(find_named(form.session().study().objects, element.name)->seat->adjusters);
  for (std::size_t slot = 0; slot < names.size(); ++slot) add_adjuster_rows(form, element, spec, slot, names[slot]);
}

void add_adjuster_button(Form& form) {
  form.buttons({{"Let the sitter adjust it", [&session = form.session()] {
                   std::vector<Reference> parts;
                   for (const Element& chosen : session.all_selected()) {
                     if (chosen.kind == Element::Kind::part) parts.push_back({chosen.owner + "/" + chosen.name});
                     if (chosen.kind == Element::Kind::object) parts.push_back({chosen.name});
                   }
                   const MemberSpec* const sitter = find_named(session.study().crew, session.view.person);
                   const std::string seat = sitter && sitter->seat ? sitter->seat->text : "";
                   session.add("Add an adjuster", [&](Study& study) { return add_adjuster(study, seat, parts); });
                 }}});
}

}  // namespace crewfit
