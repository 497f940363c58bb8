#include <fmt/format.h>

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/dialogs/survey_files.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "core/base/text.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

enum class BodyMethod : std::uint8_t { percentile, dimensions, survey, boundary };

struct AskedDimension {
  const char* label;
  Dimension dimension;
};

constexpr auto asked_dimensions = std::to_array<AskedDimension>({{"Stature", "stature"},
                                                                 {"Weight", "weightkg"},
                                                                 {"Sitting height", "sittingheight"},
                                                                 {"Buttock-knee length", "buttockkneelength"},
                                                                 {"Knee height, sitting", "kneeheightsitting"},
                                                                 {"Thumb-tip reach", "thumbtipreach"}});

class PeopleDialog final : public QDialog {
 public:
  PeopleDialog(QWidget* parent, Session& session, Vec3 spot)
      : QDialog(parent), session_(session), spot_(std::move(spot)) {
    setObjectName("people_dialog");
    setWindowTitle("Add people");
    setMinimumWidth(470);
    auto* const form = new QFormLayout(this);
    const auto add = [form](const char* label, QWidget* widget) {
      widget->setObjectName(label);
      form->addRow(label, widget);
    };
    name_->setPlaceholderText("optional");
    sex_->addItems({"woman", "man"});
    add("Name", name_);
    add("Sex", sex_);
    for (const std::string_view title : population_titles) population_->addItem(to_qt(title));
    add("Population", population_);
    add_ways();
    form->addRow(ways_);
    offer_seats();
    add("Seat", seat_);
    for (const std::string_view harness : harness_names) harness_->addItem(to_qt(harness));
    harness_->setCurrentIndex(static_cast<int>(last_harness()));
    harness_->setToolTip(
        "Locked: the back stays on the backrest. Unlocked: the spine is free. None: the pelvis may tilt too.");
    add("Harness", harness_);
    shares_checks_->setChecked(true);
    form->addRow(shares_checks_);
    form->setRowVisible(shares_checks_, !session.study().checks.empty());
    error_->setObjectName("trouble");
    form->addRow(error_);
    form->addRow(ok_cancel_box(*this, "Add", [this] { add_people(); }));
  }

 private:
  /// That of the study's last seated member, or else the one that was last chosen here.
  Harness last_harness() const {
    Harness last = enum_named<Harness>(harness_names, QSettings().value("harness").toString().toStdString())
                       .value_or(Harness::none);
    for (const MemberSpec& member : session_.study().crew)
      if (member.seat) last = member.harness;
    return last;
  }

  QFormLayout& add_page(const char* title, const char* note) {
    auto* const page = new QWidget;
    auto* const form = new QFormLayout(page);
    form->addRow(plain_label(note, "quiet"));
    ways_->addTab(page, title);
    return *form;
  }

  NumberField* add_number(QFormLayout& form, const char* label, Quantity quantity, double value) {
    auto* const field = new NumberField(session_, quantity, label);
    field->show_value(value);
    field->refused = [this](const std::string& why) {
      error_->setText(to_qt(why));
      has_bad_field_ = true;
    };
    field->entered = [this](double) { has_bad_field_ = false; };
    form.addRow(label, field);
    return field;
  }

  void add_ways() {
    ways_->setObjectName("ways");
    percentile_ =
        add_number(add_page("Percentile", "Of stature. Every other dimension is the average for that stature."),
                   "Percentile", {}, 50);
    QFormLayout& measured = add_page("Dimensions", "Whatever is left empty is estimated from the rest.");
    for (const auto& [label, dimension] : asked_dimensions)
      dimensions_.push_back(add_number(measured, label,
                                       (is_weight(dimension.index) ? Quantity::mass() : Quantity::length()).or_empty(),
                                       std::nan("")));
    QFormLayout& survey =
        add_page("Survey subject", "Real people, each with their own measurements. Give several with commas between.");
    choose_survey_->setAutoDefault(false);
    choose_survey_->setObjectName("Survey");
    subjects_->setObjectName("Subjects");
    connect(choose_survey_, &QPushButton::clicked, this, &PeopleDialog::choose_survey);
    survey.addRow("Survey", choose_survey_);
    survey.addRow("Subjects", subjects_);
    share_ = add_number(add_page("Boundary family",
                                 "Extreme builds that together span this share of one sex, on six cockpit dimensions. "
                                 "In one seat they take turns."),
                        "Share", Quantity::share(), 0.9);
  }

  void offer_seats() {
    const std::vector<std::string> empty = empty_seats(session_.study());
    seats_ = seat_names(session_.study());
    seat_->addItem("none (standing)");
    for (const std::string& name : seats_)
      seat_->addItem(to_qt(std::ranges::count(empty, name) > 0 ? name : name + " (taking turns)"));
    if (empty.size() > 1) seat_->addItem(QString("all %1 empty seats").arg(empty.size()));
    const auto selected = std::ranges::find(seats_, session_.selection().object());
    const auto usual = selected != seats_.end() || empty.empty() ? selected : std::ranges::find(seats_, empty.front());
    seat_->setCurrentIndex(usual != seats_.end() ? static_cast<int>(usual - seats_.begin()) + 1
                                                 : std::min(1, seat_->count() - 1));
  }

  void choose_survey() {
    const Path file = ask_for_survey(this, "Choose a survey", session_.study().file.parent_path());
    Result<std::shared_ptr<const Survey>> survey = Error{};
    if (file.empty() ||
        !run_with_progress(this, "Reading the survey", [&](Progress&) { survey = assets_.survey(file); }))
      return;
    error_->setText(survey ? "" : to_qt(survey.error().message()));
    if (!survey) return;
    survey_file_ = file;
    choose_survey_->setText(
        to_qt(fmt::format("{} ({} people)", text_of(file.filename()), (*survey)->subjects.size())).replace('&', "&&"));
    subjects_->setText(to_qt((*survey)->subjects.front().id));
  }

  void add_subjects(std::vector<MemberSpec>& people) {
    const Result<std::shared_ptr<const Survey>> survey = assets_.survey(survey_file_);
    const std::string ids = subjects_->text().toStdString();
    for (const std::string_view id : survey ? split(ids, ',') : std::vector<std::string_view>{}) {
      if (trimmed(id).empty()) continue;
      const auto subject = std::ranges::find((*survey)->subjects, trimmed(id), &Subject::id);
      const bool knows_sex = subject != (*survey)->subjects.end() && subject->sex;
      people.push_back({fmt::format("subject {}", trimmed(id)),
                        {.sex = knows_sex ? std::nullopt : std::optional(static_cast<Sex>(sex_->currentIndex())),
                         .survey = reference_to(session_.study(), survey_file_),
                         .subject = {std::string(trimmed(id))}}});
    }
  }

  Result<std::vector<MemberSpec>> chosen_people() {
    const auto sex = static_cast<Sex>(sex_->currentIndex());
    const std::string noun = sex_->currentText().toStdString();
    const auto way = static_cast<BodyMethod>(ways_->currentIndex());
    const bool is_civilian = population_->currentIndex() == 1;
    std::vector<MemberSpec> people;
    if (way == BodyMethod::percentile) {
      if (!Range{0.01, 99.99}.contains(percentile_->value()))
        return Error{.what = "A percentile is from 0.01 to 99.99."};
      people.push_back({"person", {.sex = sex, .percentile = percentile_->value()}});
    } else if (way == BodyMethod::dimensions) {
      people.push_back({"person", {.sex = sex}});
      for (std::size_t i = 0; i < dimensions_.size(); ++i)
        people[0].body.dimensions[asked_dimensions[i].dimension] = dimensions_[i]->value();
      if (std::ranges::any_of(dimensions_, [](const NumberField* field) { return field->value() <= 0; }))
        return Error{.what = "A dimension must be above zero."};
    } else if (way == BodyMethod::survey) {
      add_subjects(people);
    } else {
      if (!Range{0.1, 0.999}.contains(share_->value(), 1e-9)) return Error{.what = "The share is from 10 to 99.9%."};
      const std::size_t count = boundary_family(is_civilian ? civilian_population() : shipped_population(), sex,
                                                cockpit_dimensions, share_->value())
                                    .members.size();
      for (std::size_t i = 1; i <= count; ++i)
        people.push_back({fmt::format("boundary {} {}", noun, i),
                          {.sex = sex, .boundary = BoundarySpec{.share = share_->value() * 100, .member = i}}});
    }
    if (people.empty()) return Error{.what = "Choose a survey, and name a subject."};
    for (MemberSpec& person : people)
      if (is_civilian && way != BodyMethod::survey) person.body.population = {std::string(population_names[1])};
    for (const MemberSpec& person : people)
      if (const Result<CompiledBody> body = compile_body(session_.study(), person, assets_); !body)
        return Error{.what = body.error().what};
    return people;
  }

  void add_people() {
    // Return in a field both commits it and presses Add, so stop here if its value was rejected.
    if (std::exchange(has_bad_field_, false)) return;
    Result<std::vector<MemberSpec>> people = chosen_people();
    if (!people) {
      error_->setText(to_qt(people.error().what));
      return;
    }
    const auto option = static_cast<std::size_t>(seat_->currentIndex());
    Seating seating{.harness = static_cast<Harness>(harness_->currentIndex()),
                    .spot = spot_,
                    .shares_checks = shares_checks_->isChecked()};
    if (option > 0) QSettings().setValue("harness", harness_->currentText());
    if (option > 0)
      seating.seats = option > seats_.size() ? empty_seats(session_.study()) : std::vector{seats_[option - 1]};
    if (const std::string name = name_->text().trimmed().toStdString(); !name.empty())
      for (MemberSpec& person : *people) person.name = name;
    if (session_.add("Add people", [&](Study& study) { return add_crew(study, *people, seating); }))
      accept();
    else
      error_->setText(to_qt(session_.refusal()));
  }

  Session& session_;
  Vec3 spot_;
  Assets assets_;
  Path survey_file_;
  std::vector<std::string> seats_;
  bool has_bad_field_ = false;
  QLineEdit* name_ = new QLineEdit;
  QComboBox* sex_ = new QComboBox;
  QComboBox* population_ = new QComboBox;
  QTabWidget* ways_ = new QTabWidget;
  NumberField* percentile_ = nullptr;
  std::vector<NumberField*> dimensions_;
  QPushButton* choose_survey_ = new QPushButton("Choose…");
  QLineEdit* subjects_ = new QLineEdit;
  NumberField* share_ = nullptr;
  QComboBox* seat_ = new QComboBox;
  QComboBox* harness_ = new QComboBox;
  QCheckBox* shares_checks_ = new QCheckBox("Give them the checks of whoever has that seat");
  QLabel* error_ = plain_label({}, "warning");
};

}  // namespace

void ask_to_add_people(QWidget* parent, Session& session, const Vec3& spot) {
  PeopleDialog(parent, session, spot).exec();
}

}  // namespace crewfit
