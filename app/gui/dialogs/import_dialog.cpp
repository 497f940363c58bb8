#include <fmt/format.h>

#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/view/scene_view.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "app/render/staging/ground.h"
#include "core/base/text.h"
#include "study/edit/additions.h"
#include "study/edit/import_guess.h"
#include "study/edit/part_flags.h"

namespace crewfit {
namespace {

/// Shows the model beside a person. The person is scaled to the file's unit, so that a large model is never copied.
class Preview final : public SceneView {
 public:
  Preview(const Session& session, std::shared_ptr<const Model> model, const ImportGuess& guess) : session_(session) {
    for (std::size_t i = 0; i < model->nodes.size(); ++i) {
      const Mesh& mesh = model->nodes[i].mesh;
      if (mesh.triangles.empty() || std::ranges::count(guess.oversize, i) > 0) continue;
      parts_.push_back(
          {.mesh = {model, &mesh},
           .bounds = bounds_of(mesh),
           .finish = mesh.colours.front().alpha < 0.9F ? DrawList::Finish::glass : DrawList::Finish::solid});
    }
    const Body body = make_body(Sex::male, 50.0);
    stature_ = body.dimensions["stature"];
    standing_ = pose_skin(body, make_skin(body), pose_of(body.skeleton, standing_posture(body)));
  }

  void show_as(const MeshConversion& conversion, const Box& in_file) {
    metre_ = 1 / conversion.scale;
    for (DrawList::Item& part : parts_) part.placement.rotation = conversion.rotation;
    bounds_ = Transform{conversion.rotation} * in_file;
    feet_ = {bounds_.center().x(), bounds_.max().y() + 0.5 * metre_, bounds_.min().z()};
    person_ = item_of(transformed(standing_, translation(feet_), metre_));
    std::vector<Vec3> points;
    add_corners(bounds_, points);
    add_corners(person_.bounds, points);
    Camera framed{{.yaw = radians(28), .pitch = radians(14)}};
    framed.frame(points, 1.05);
    set_camera(framed);
  }

 protected:
  DrawList describe() override {
    DrawList list{.items = parts_, .is_dark = session_.view.is_dark};
    list.items.push_back(person_);
    add_ground(feet_.z(), camera(), list, metre_);
    const Vec3 beside = feet_ + Vec3(0, 0.4 * metre_, 0);
    list.dimensions.push_back({{beside, beside + Vec3(0, 0, stature_ * metre_)},
                               format_length(stature_, session_.view.units),
                               measure_colour});
    return list;
  }

 private:
  const Session& session_;
  std::vector<DrawList::Item> parts_;
  Mesh standing_;
  DrawList::Item person_;
  Box bounds_;
  Vec3 feet_ = Vec3::Zero();
  double stature_ = 0.0;
  double metre_ = 1.0;
};

class ImportDialog final : public QDialog {
 public:
  ImportDialog(QWidget* parent, const Session& session, const Path& file, const std::shared_ptr<const Model>& model)
      : QDialog(parent),
        session_(session),
        model_(*model),
        guess_(guess_import(*model, file)),
        axes_key_(to_qt("axes/" + extension_of(file))),
        preview_(new Preview(session, model, guess_)) {
    setObjectName("import_dialog");
    setWindowTitle("Import " + to_qt(text_of(file.filename())));
    resize(940, 540);
    auto* const side = new QWidget;
    auto* const form = new QFormLayout(side);
    side->setFixedWidth(310);
    recall_axes();
    add_choices(*form);
    add_findings(*form);
    auto* const grid = new QGridLayout(this);
    grid->addWidget(preview_, 0, 0, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->addWidget(side, 0, 1);
    grid->addWidget(ok_cancel_box(*this, "Import"), 1, 1);
    show_choice();
  }

  /// The chosen import settings. The unit is left out if it matches the file's own.
  MeshSpec mesh() const {
    MeshSpec spec{.metres_per_unit = units_->currentData().toDouble(),
                  .up = static_cast<Axis>(up_->currentIndex()),
                  .forward = static_cast<Axis>(forward_->currentIndex())};
    if (spec.metres_per_unit == model_.metres_per_unit) spec.metres_per_unit.reset();
    for (const std::size_t node : exclude_->isChecked() ? guess_.oversize : std::vector<std::size_t>{})
      spec.hide.push_back({pattern_for(model_, node)});
    if (exclude_unread_->isChecked()) spec.hide.push_back({"* (unread)"});
    return spec;
  }

  bool removes_floor() const { return goes_under_floor() && no_floor_->isChecked(); }

  void remember_axes() const { QSettings().setValue(axes_key_, up_->currentText() + " " + forward_->currentText()); }

 private:
  /// Files of one kind tend to come from one program. Even so, the up axis that a file states holds.
  void recall_axes() {
    const QString last = QSettings().value(axes_key_).toString();
    const std::optional<Axis> up = enum_named<Axis>(axis_names, last.section(' ', 0, 0).toStdString());
    const std::optional<Axis> forward = enum_named<Axis>(axis_names, last.section(' ', 1, 1).toStdString());
    has_last_axes_ = up && forward && index_of(*up) / 2 != index_of(*forward) / 2 && model_.up.value_or(*up) == up;
    if (has_last_axes_) std::tie(guess_.up, guess_.forward) = std::pair(*up, *forward);
  }

  void add_choices(QFormLayout& form) {
    for (const LengthUnit& unit : length_units) units_->addItem(to_qt(unit.symbol), unit.metres);
    if (units_->findData(guess_.metres_per_unit) < 0)
      units_->addItem(QString("%1 m").arg(guess_.metres_per_unit), guess_.metres_per_unit);
    units_->setCurrentIndex(units_->findData(guess_.metres_per_unit));
    for (const auto& [box, axis] : {std::pair{up_, guess_.up}, {forward_, guess_.forward}}) {
      for (const std::string_view name : axis_names) box->addItem(to_qt(name));
      box->setCurrentIndex(static_cast<int>(axis));
    }
    for (const auto& [label, box] : {std::pair{"Units", units_}, {"Up", up_}, {"Forward", forward_}}) {
      box->setObjectName(label);
      form.addRow(label, box);
      connect(box, &QComboBox::activated, this, [this, changed = box] {
        QComboBox* const other = changed == up_ ? forward_ : up_;
        if (up_->currentIndex() / 2 == forward_->currentIndex() / 2)
          other->setCurrentIndex((other->currentIndex() / 2 + 2) % 3 * 2);
        show_choice();
      });
    }
  }

  void add_findings(QFormLayout& form) {
    const auto source = [](bool is_stated) { return is_stated ? "the file's own" : "a guess"; };
    const std::string axes = has_last_axes_ ? "the axes are those that you last chose for this kind of file"
                                            : fmt::format("the up axis is {}", source(model_.up.has_value()));
    QLabel* const note =
        plain_label(to_qt(fmt::format("The unit is {}, and {}. The man is of average height, and faces forward.",
                                      source(model_.metres_per_unit.has_value()), axes)),
                    "quiet");
    size_->setObjectName("size");
    form.addRow(size_);
    form.addRow(note);
    exclude_->setText(QString("Exclude %1 oversize part(s) from the checks").arg(guess_.oversize.size()));
    exclude_->setChecked(true);
    std::string names;
    for (const std::size_t node : guess_.oversize) names += (names.empty() ? "" : ", ") + model_.nodes[node].name;
    exclude_->setToolTip(plain_tooltip("Far larger than all the rest, as a light beam is: " + names));
    no_floor_->setChecked(session_.study().objects.empty());
    no_floor_->setToolTip("The model goes below the study's floor, which would otherwise cut through it.");
    form.addRow(exclude_);
    form.addRow(no_floor_);
    form.setRowVisible(exclude_, !guess_.oversize.empty());
    const auto warn = [&](const std::string& text) { form.addRow(plain_label(to_qt(text), "warning")); };
    if (model_.has_guessed_names)
      warn("Its names are not Unicode. If they look wrong, give their code page in Properties.");
    const std::string unread = describe_unread(model_, {}, false);
    if (!unread.empty()) warn("No check can be judged, since " + unread + ".");
    form.addRow(exclude_unread_);
    form.setRowVisible(exclude_unread_, !unread.empty());
  }

  Box bounds() const {
    const MeshConversion conversion = conversion_for(mesh(), model_);
    return Transform{conversion.rotation} *
           Box(guess_.bounds.min() * conversion.scale, guess_.bounds.max() * conversion.scale);
  }

  bool goes_under_floor() const {
    return session_.study().floor && bounds().min().z() < *session_.study().floor - 0.02;
  }

  void show_choice() {
    const Vec3 size = bounds().sizes();
    const Units units = session_.view.units;
    size_->setText(
        to_qt(fmt::format("{} long\n{} wide\n{} high\n{} parts, {} triangles", format_length(size.x(), units),
                          format_length(size.y(), units), format_length(size.z(), units), model_.part_names().size(),
                          model_.triangle_count())));
    no_floor_->setVisible(goes_under_floor());
    preview_->show_as(conversion_for(mesh(), model_), guess_.bounds);
  }

  const Session& session_;
  const Model& model_;
  ImportGuess guess_;
  QString axes_key_;
  bool has_last_axes_ = false;
  Preview* preview_;
  QComboBox* units_ = new QComboBox;
  QComboBox* up_ = new QComboBox;
  QComboBox* forward_ = new QComboBox;
  QLabel* size_ = plain_label();
  QCheckBox* exclude_ = new QCheckBox;
  QCheckBox* exclude_unread_ = new QCheckBox("Exclude it: it is in nobody's way", this);
  QCheckBox* no_floor_ = new QCheckBox("Remove the study's floor");
};

}  // namespace

bool confirm_import(QWidget* parent, Session& session, const Path& file, const std::shared_ptr<const Model>& model) {
  ImportDialog dialog(parent, session, file, model);
  if (dialog.exec() != QDialog::Accepted) return false;
  dialog.remember_axes();
  session.adopt(file, model);
  return session.add("Import " + text_of(file.filename()), [&](Study& study) {
    ObjectSpec object{.name = text_of(file.stem()), .mesh = dialog.mesh()};
    object.mesh->file = reference_to(study, file);
    if (dialog.removes_floor()) study.floor.reset();
    return add_object(study, object);
  });
}

}  // namespace crewfit
