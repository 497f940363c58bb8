#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/fit/shares.h"
#include "core/base/parallel.h"
#include "core/io/table.h"
#include "kinematics/motion/timing.h"
#include "kinematics/skin/measuring.h"
#include "reach/query/reach_query.h"
#include "reach/stance/seated_posture.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

// These print the table of postures in docs/validation.md.

namespace crewfit {
namespace {

using Record = std::map<std::string, std::string>;

std::vector<Record> records_of(std::string_view file, std::string_view column) {
  const Table table = must(parse_table(must(read_file(shared_data() / file, 10 * megabyte)), "",
                                       [&](std::string_view name) { return name == column; }));
  std::vector<Record> records(table.rows.size());
  for (std::size_t row = 0; row < records.size(); ++row)
    for (std::size_t i = 0; i < table.rows[row].cells.size(); ++i)
      records[row][table.header[i]] = table.rows[row].cells[i];
  return records;
}

double value_in(const Record& record, const std::string& column) {
  return record.contains(column) && !record.at(column).empty() ? std::stod(record.at(column)) : 0.0;
}

Eigen::ArrayXd centred(const Eigen::ArrayXd& values) { return values - values.mean(); }

/// From the data's frame, which has x to the right and y forward, in millimetres.
Vec3 joint_in(const Record& reach, const std::string& joint) {
  return Vec3(value_in(reach, joint + "_y"), -value_in(reach, joint + "_x"), value_in(reach, joint + "_z")) / 1000;
}

struct TableReach {
  double elbow_error = 0.0;
  double travel = 0.0;
  double seconds = 0.0;
  double flexion = 0.0;
  double swivel = 0.0;
};

/// The person sits upright. The fingertip goes between their two points, from the shoulder.
TableReach act_out_reach(const Record& person, const Record& reach) {
  const std::string side = reach.at("side");
  const LimbId arm = side == "R" ? LimbId::right_hand : LimbId::left_hand;
  const double upper = value_in(person, side + "_shoulder_elbow") / 1000;
  const auto study = [&](const std::string& tasks) {
    return must(run_keys(fmt::format(
        R"("objects": [{{"name": "s", "position": [0, 0, 0.42], "seat": {{"sit_point": [0, 0, 0], "knee_point": [0.4, 0, 0]}}}}],
        "crew": [{{"name": "p", "seat": "s", "harness": "unlocked", "tasks": [{}], "body": {{"sex": "{}", "stature": "{} mm",
        "weightkg": {}, "acromionradialelength": {}, "radialestylionlength": {}, "handlength": {}}}}}])",
        tasks, person.at("sex") == "F" ? "female" : "male", person.at("stature"), person.at("mass_kg"),
        (upper + 0.004) / 0.853, value_in(person, side + "_elbow_wrist") / 1000 - 0.011,
        value_in(person, side + "_wrist_fingertip") / 1000)));
  };
  const Vec3 shoulder = study("").assessment.stances[0].pose[root_joint(arm)].translation;
  const auto placed = [&](const std::string& joint) -> Vec3 {
    return shoulder + joint_in(reach, joint) - joint_in(reach, "rest_shoulder");
  };
  const auto task = [&](const std::string& joint) {
    return fmt::format(R"({{"do": "reach", "limb": "{}", "to": [{}]}})", limb_names[index_of(arm)],
                       fmt::join(placed(joint), ", "));
  };
  const StudyRun run = study(task("rest_tip") + ", " + task("end_tip"));
  const Body& body = *run.world().crew[0].body;
  const Timeline::Row& row = run.timeline.rows[0];
  EXPECT_FALSE(row.outcomes[1].failure) << person.at("id") << " " << side << " " << reach.at("task");
  const auto pose_at = [&](double time) { return pose_of(body.skeleton, row.track.at(time).posture); };

  // As in the data, the time is that for which the fingertip moves at over 3% of its peak speed.
  constexpr double step = 0.01;
  std::vector<double> speeds;
  const auto tip_at = [&](double time) { return fingertip(body.skeleton, pose_at(time), side_of(arm), 1); };
  for (int i = 0; row.outcomes[1].start + i * step < row.outcomes[1].end; ++i)
    speeds.push_back(
        (tip_at(row.outcomes[1].start + (i + 1) * step) - tip_at(row.outcomes[1].start + i * step)).norm());
  const double peak = speeds.empty() ? 0.0 : std::ranges::max(speeds);
  const auto moving = std::ranges::count_if(speeds, [&](double speed) { return speed > 0.03 * peak; });
  const Pose end = pose_at(row.outcomes[1].end);
  const Vec3 line = (end[end_joint(arm)].translation - end[root_joint(arm)].translation).normalized();
  const Vec3 elbow = end[hinge_joint(arm)].translation - end[root_joint(arm)].translation;
  const Vec3 outward = line.cross(-Vec3::UnitZ()).normalized() * sign_of(side_of(arm));
  return {(end[hinge_joint(arm)].translation - placed("end_elbow")).norm(),
          (end[root_joint(arm)].translation - pose_at(row.outcomes[1].start)[root_joint(arm)].translation).x(),
          step * static_cast<double>(moving), row.track.last().limbs[arm].hinge,
          std::atan2(elbow.dot(outward), elbow.dot(outward.cross(line)) * sign_of(side_of(arm)))};
}

TEST(MeasuredPeople, ElbowsShouldersAndTimesOfTableReaches) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<Record> people = records_of("measured/adl_people.csv", "stature");
  const std::vector<Record> reaches = records_of("measured/adl_reaches.csv", "task");
  // Every second person was left out of the fit.
  for (const std::size_t first : {0U, 1U})
    for (const std::string task : {"forward", "across"}) {
      std::vector<std::pair<const Record*, const Record*>> trials;
      for (std::size_t i = first; i < people.size(); i += 2)
        for (const Record& reach : reaches)
          if (reach.at("id") == people[i].at("id") && reach.at("task") == task) trials.emplace_back(&people[i], &reach);
      ASSERT_GE(trials.size(), 36);
      Eigen::ArrayXXd rows(trials.size(), 9);
      parallel_for(trials.size(), [&](std::size_t i) {
        const Record& reach = *trials[i].second;
        const TableReach ours = act_out_reach(*trials[i].first, reach);
        rows.row(static_cast<Eigen::Index>(i)) << 1000 * ours.elbow_error, 1000 * ours.travel,
            1000 * (joint_in(reach, "end_shoulder") - joint_in(reach, "rest_shoulder")).x(), ours.seconds,
            value_in(reach, "time_s"), degrees(ours.flexion), value_in(reach, "elbow_flexion"), degrees(ours.swivel),
            value_in(reach, "swivel");
      });
      const Eigen::ArrayXd mean = rows.colwise().mean();
      fmt::print(
          "{}, {}: elbow {:.0f} mm off; shoulder {:.0f} mm against {:.0f}; {:.2f} s against {:.2f}; flexion "
          "{:.0f} against {:.0f}; swivel {:.0f} against {:.0f}\n",
          first == 0 ? "Fitted" : "Left out", task, mean[0], mean[1], mean[2], mean[3], mean[4], mean[5], mean[6],
          mean[7], mean[8]);
      EXPECT_LT(mean[0], 40);
      EXPECT_NEAR(mean[1], mean[2], 12);
      EXPECT_NEAR(mean[3], mean[4], 0.15 * mean[4]);
    }
}

std::vector<Subject> every_thirtieth_of_ansur() {
  const std::vector<Subject> all = ansur_people();
  std::vector<Subject> some;
  for (std::size_t i = 0; some.size() < 200; i += 30) some.push_back(all[i]);
  return some;
}

/// For a driver of the survey's mean age, in a seat 270 mm above the heel.
double umtri(const std::vector<Record>& models, const Body& body, std::string_view output) {
  const Dimensions& d = body.dimensions;
  const double s = 1000 * d["stature"];
  const double shs = d["sittingheight"] / d["stature"];
  const double bmi = d["weightkg"] / (d["stature"] * d["stature"]);
  const double age = default_age;
  const Record& model = *std::ranges::find_if(models, [&](const Record& one) {
    return one.at("vehicle") == "car" && one.at("sex") == (body.sex == Sex::female ? "F" : "M") &&
           one.at("output") == output;
  });
  double sum = 0.0;
  for (const auto& [column, term] : std::map<std::string, double>{{"const", 1},
                                                                  {"S", s},
                                                                  {"SHS", shs},
                                                                  {"BMI", bmi},
                                                                  {"age", age},
                                                                  {"H30", 270},
                                                                  {"L6re", -50},
                                                                  {"S*age", s * age},
                                                                  {"S*SHS", s * shs},
                                                                  {"S*BMI", s * bmi},
                                                                  {"SHS*age", shs * age},
                                                                  {"SHS*BMI", shs * bmi},
                                                                  {"BMI*age", bmi * age}})
    sum += value_in(model, column) * term;
  return sum;
}

TEST(MeasuredPeople, EyesOfDrivers) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<Record> models = records_of("measured/umtri_driver_posture.csv", "output");
  const StudyRun car = must(run_keys(
      R"("objects": [{"name": "s", "seat": {"h_point": [0, 0, 0.27], "back_angle": 22, "pan_angle": 14.5}}])"));
  const std::vector<Subject> people = every_thirtieth_of_ansur();
  Eigen::ArrayXXd errors(people.size(), 4);
  parallel_for(people.size(), [&](std::size_t i) {
    const Body body = make_body(*people[i].sex, people[i].dimensions);
    const Figure figure = seated_figure(body, car.world().layout->seats[0], Vec2::Zero(),
                                        Surroundings({.floor = 0.0}, {}), SittingPosture::natural);
    const Vec3 eyes = point_between_eyes(pose_of(body.skeleton, figure.posture));
    const Vec3& hips = figure.posture.world_from_root.translation;
    errors.row(static_cast<Eigen::Index>(i)) << 1000 * (eyes.z() - 0.27) - umtri(models, body, "eye_z_re_hpoint"),
        degrees(std::atan2(hips.x() - eyes.x(), eyes.z() - hips.z())) - umtri(models, body, "hip_to_eye_angle"),
        1000 * eyes.x() + umtri(models, body, "eye_x_re_hpoint"),
        1000 * hips.x() + umtri(models, body, "hip_x_re_hpoint");
  });
  for (Eigen::Index i = 0; i < errors.cols(); ++i)
    fmt::print(
        "{}: {:+.1f}, with a spread of {:.1f}\n",
        std::array{"Eye height", "Hip-to-eye angle", "Eyes forward", "Hips forward"}[static_cast<std::size_t>(i)],
        errors.col(i).mean(), std::sqrt(centred(errors.col(i)).square().mean()));
  EXPECT_NEAR(errors.col(0).mean(), 0, 12);
  EXPECT_NEAR(errors.col(1).mean(), 0, 3);
}

TEST(MeasuredPeople, WhatStretchingGainsInALockedHarness) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun upright = must(run_keys(R"("objects": [{"name": "s", "seat": {"sit_point": [0, 0, 0.42],
      "knee_point": [0.36, 0, 0.42]}}])"));
  PerSex<std::vector<double>> gains;
  for (const Subject& person : every_thirtieth_of_ansur()) {
    const Body body = make_body(*person.sex, person.dimensions);
    Stance stance{.body = &body, .harness = Harness::locked};
    stance.figure = seated_figure(body, upright.world().layout->seats[0], Vec2::Zero(), {}, SittingPosture::erect);
    stance.adopt_posture(stance.figure.posture);
    const auto reach = [&](bool stretches) {
      stance.may_stretch = stretches;
      return ReachQuery(stance, LimbId::right_hand, Grip::pinch).unobstructed_range(Vec3::UnitX()).value();
    };
    gains[body.sex].push_back(1000 * (reach(true) - reach(false)));
  }
  for (const Record& survey : records_of("measured/extended_reach_gain.csv", "gain_mean")) {
    if (survey.at("survey") != "ANSUR 1988") continue;
    const std::vector<double>& ours = gains[survey.at("sex") == "F" ? Sex::female : Sex::male];
    const double mean = Eigen::Map<const Eigen::ArrayXd>(ours.data(), std::ssize(ours)).mean();
    fmt::print("{}: {:.1f} mm against {}\n", survey.at("sex"), mean, survey.at("gain_mean"));
    EXPECT_NEAR(mean, value_in(survey, "gain_mean"), 8);
  }
}

TEST(MeasuredPeople, ThumbTipReachOfAnotherSurvey) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<Record> men = records_of("anthropometry/usaf1967.csv", "stature");
  Eigen::ArrayXd errors(men.size());
  parallel_for(men.size(), [&](std::size_t i) {
    Dimensions known;
    for (const auto& [dimension, column] :
         std::map<std::string_view, std::string>{{"stature", "stature"},
                                                 {"sittingheight", "sitting_height"},
                                                 {"acromialheight", "acromion_height"},
                                                 {"biacromialbreadth", "biacromial_breadth"},
                                                 {"acromionradialelength", "acromion_radiale_length"},
                                                 {"radialestylionlength", "radiale_stylion_length"},
                                                 {"handlength", "hand_length"},
                                                 {"chestdepth", "chest_depth"}})
      known.values[find_dimension(dimension).value()] = value_in(men[i], column) / 1000;
    known["weightkg"] = value_in(men[i], "weight_lb") * kilograms_per_pound;
    const Body body = make_body(Sex::male, known);
    errors[static_cast<Eigen::Index>(i)] =
        1000 * measure(body, make_skin(body))["thumbtipreach"] - value_in(men[i], "thumbtip_reach");
  });
  const double spread = std::sqrt(centred(errors).square().mean());
  fmt::print("{} men of USAF 1967: {:+.1f} mm, with a spread of {:.1f}\n", men.size(), errors.mean(), spread);
  EXPECT_NEAR(errors.mean(), 0, 10);
  EXPECT_LT(spread, 28);
}

}  // namespace
}  // namespace crewfit
