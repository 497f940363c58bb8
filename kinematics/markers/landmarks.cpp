#include "kinematics/markers/landmarks.h"

#include <cctype>

#include "core/base/text.h"

// The places are estimates for a marker of 14 mm on the skin, and each capture refines them. The pelvis's follow
// Harrington et al. 2007, for a pelvis that is tilted forward by ten degrees.

namespace crewfit {
namespace {

constexpr double marker_height = 0.01;

double size_of(const Body& body) { return body.dimensions["stature"] / 1.75; }

template <int X, int Y, int Z>
Vec3 millimetres(const Body& body) {
  return Vec3(X, Y, Z) * (0.001 * size_of(body));
}

Vec3 front_spine(const Body& body) {
  return {0.07 * size_of(body), 0.44 * body.dimensions["bicristalbreadth"], 0.075 * size_of(body)};
}

/// On the chest's midline, at this share of the way from the hips up to the seventh cervical vertebra.
template <Joint Bone, bool IsFront, int PerCent>
Vec3 on_chest(const Body& body) {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  const double share = PerCent / 100.0;
  const double height = std::lerp(rest[Joint::humanoid_root].z(), rest[Joint::vt1].z() + 0.025, share);
  const double depth = body.dimensions["chestdepth"];
  const double inwards = IsFront ? depth * (1 - 0.3 * smooth_step(0.7, 0.92, share)) + marker_height
                                 : 0.04 * smooth_step(0.75, 1.0, share) - marker_height;
  return Vec3(inwards - body.build.hip_to_back, 0, height) - rest[Bone];
}

template <int Ahead, int Out, int Up>
Vec3 on_shoulder(const Body& body) {
  const PerJoint<Vec3>& rest = body.skeleton.rest;
  return rest[Joint::l_shoulder] - rest[Joint::l_acromioclavicular] + millimetres<Ahead, Out, Up>(body);
}

/// At this share of the way from the ankle to the ball of the foot, and this high above the sole.
template <int PerCent, int Out, int Height>
Vec3 on_foot(const Body& body) {
  const double ball = (body.skeleton.rest[Joint::l_midtarsal] - body.skeleton.rest[Joint::l_ankle]).x();
  return Vec3(ball * PerCent / 100, 0, -body.build.ankle_height) + millimetres<0, Out, Height>(body);
}

constexpr auto centre = millimetres<0, 0, 0>;

using enum MarkerGroup;

// clang-format off
constexpr auto all_landmarks = std::to_array<Landmark>({
    {"asis", true, Joint::humanoid_root, pelvis, {}, front_spine, 1.0, "asi ias"},
    {"psis", true, Joint::humanoid_root, pelvis, {}, millimetres<-120, 48, 105>, 1.0, "psi ips"},
    {"sacrum", false, Joint::humanoid_root, pelvis, {}, millimetres<-125, 0, 100>, 1.0, "sacr sacral vsacral s2 s1 midpsis"},
    {"waist_front", true, Joint::humanoid_root, pelvis, {}, millimetres<70, 135, 85>, 1.0, "fwt waistfront"},
    {"waist_back", true, Joint::humanoid_root, pelvis, {}, millimetres<-115, 80, 105>, 1.0, "bwt waistback"},
    {"hip_centre", true, Joint::l_hip, pelvis, thigh, centre, 1.0, "hip hjc hipcenter hipjc"},
    {"trochanter", true, Joint::l_hip, pelvis, thigh, millimetres<-10, 90, -5>, 0.5, "tro troc troch gtr gtro gt ftc"},
    {"pelvis", false, Joint::humanoid_root, pelvis, {}, nullptr, 0.5, ""},
    {"pelvis_side", true, Joint::humanoid_root, pelvis, {}, nullptr, 0.5, "waist ic ilcr iliac crest iliaccrest"},

    {"c7", false, Joint::vt1, thorax, {}, on_chest<Joint::vt1, false, 100>, 1.0, "cv7 backtop spinetop"},
    {"t10", false, Joint::vt10, thorax, {}, on_chest<Joint::vt10, false, 58>, 0.7, "tv10 t8 tv8 tv7"},
    {"jugular_notch", false, Joint::vt3, thorax, {}, on_chest<Joint::vt3, true, 88>, 1.0, "clav sjn ij manubrium"},
    {"clavicle", true, Joint::vt3, thorax, {}, millimetres<95, 25, 10>, 0.7, ""},
    {"xiphoid", false, Joint::vt8, thorax, {}, on_chest<Joint::vt8, true, 60>, 0.7, "strn sxs xiph px"},
    {"sternum", false, Joint::vt6, thorax, {}, on_chest<Joint::vt6, true, 76>, 0.7, "chest"},
    {"back", true, Joint::vt6, thorax, {}, nullptr, 0.3, "bak bac scap scapula"},
    {"neck", false, Joint::vt1, thorax, {}, millimetres<25, 0, 0>, 0.4, ""},
    {"acromion", true, Joint::l_acromioclavicular, thorax, upper_arm, on_shoulder<0, 5, 50>, 1.0, "sho shoulder acr acro acromium sae shouldertop"},
    {"shoulder_centre", true, Joint::l_shoulder, thorax, upper_arm, centre, 1.0, "sjc shouldercenter"},
    {"shoulder_side", true, Joint::l_acromioclavicular, thorax, {}, nullptr, 0.3, "ash psh shoulderback"},

    {"head_front", true, Joint::skullbase, head, {}, millimetres<85, 60, 70>, 1.0, "fhd temple headfront"},
    {"head_back", true, Joint::skullbase, head, {}, millimetres<-75, 55, 70>, 1.0, "bhd headback"},
    {"head_top", false, Joint::skullbase, head, {}, millimetres<10, 0, 135>, 0.7, "head tophead"},
    {"forehead", false, Joint::skullbase, head, {}, millimetres<115, 0, 70>, 1.0, "headfront"},
    {"nose", false, Joint::skullbase, head, {}, millimetres<115, 0, 0>, 0.7, ""},
    {"eye", true, Joint::skullbase, head, {}, millimetres<90, 32, 30>, 0.7, ""},
    {"ear", true, Joint::skullbase, head, {}, millimetres<0, 78, 15>, 0.7, "head"},
    {"head_other", false, Joint::skullbase, head, {}, nullptr, 0.5, "headside"},

    {"upper_arm", true, Joint::l_shoulder, upper_arm, {}, nullptr, 0.3, "upa ua bicep biceps uarm uarmhigh arm"},
    {"elbow", true, Joint::l_elbow, upper_arm, forearm, millimetres<0, 45, 0>, 1.0, "elb lel lelbow elbowlat elbowout hle"},
    {"elbow_medial", true, Joint::l_elbow, upper_arm, forearm, millimetres<0, -45, 0>, 1.0, "mel melb melbow elbowmed elbowin hme"},
    {"elbow_centre", true, Joint::l_elbow, upper_arm, forearm, centre, 1.0, "ejc elbowcenter"},
    {"forearm", true, Joint::l_elbow, forearm, {}, nullptr, 0.3, "frm fra fa fasuperior farm"},
    {"wrist", true, Joint::l_wrist, forearm, hand, millimetres<0, 28, 10>, 1.0, "wri wre"},
    {"wrist_radial", true, Joint::l_wrist, forearm, hand, millimetres<40, 8, 5>, 1.0, "wra faradius wristlat lwrist wristin rsp rad iwr"},
    {"wrist_ulnar", true, Joint::l_wrist, forearm, hand, millimetres<-40, 8, 5>, 1.0, "wrb faulna wristmed mwrist wristout usp uln owr"},
    {"wrist_centre", true, Joint::l_wrist, forearm, hand, centre, 1.0, "wjc wristcenter"},
    {"hand", true, Joint::l_wrist, hand, {}, millimetres<15, 24, -75>, 1.0, "fin hm2 hand2 index"},
    {"hand_ulnar", true, Joint::l_wrist, hand, {}, millimetres<-28, 20, -70>, 1.0, "handout hm5 pinky"},

    {"thigh", true, Joint::l_hip, thigh, {}, nullptr, 0.3, "thi th thighupper thighfront thighrear"},
    {"knee", true, Joint::l_knee, thigh, shank, millimetres<0, 64, 0>, 1.0, "kne lfc kneelat kneeout fle lknee"},
    {"knee_medial", true, Joint::l_knee, thigh, shank, millimetres<0, -62, 0>, 1.0, "mfc knm kneemed kneein mknee mkne fme"},
    {"knee_centre", true, Joint::l_knee, thigh, shank, centre, 1.0, "kjc kneecenter"},
    {"shank", true, Joint::l_knee, shank, {}, nullptr, 0.3, "tib tb sh shn shin sk ttc fax shankupper shankfront shankrear"},
    {"ankle", true, Joint::l_ankle, shank, foot, millimetres<-8, 46, 0>, 1.0, "ank lmal anklelat ankleout fal lankle"},
    {"ankle_medial", true, Joint::l_ankle, shank, foot, millimetres<8, -44, 10>, 1.0, "mmal med anklemed anklein mankle mank tam"},
    {"ankle_centre", true, Joint::l_ankle, shank, foot, centre, 1.0, "ajc anklecenter"},
    {"heel", true, Joint::l_ankle, foot, {}, on_foot<-50, 0, 42>, 1.0, "hee cal calc fcc heelback"},
    {"toe", true, Joint::l_ankle, foot, {}, on_foot<100, 0, 45>, 1.0, "fm2 mt2"},
    {"toe_medial", true, Joint::l_ankle, foot, {}, on_foot<100, -50, 30>, 1.0, "toemed toein fm1 mt1"},
    {"toe_lateral", true, Joint::l_ankle, foot, {}, on_foot<80, 55, 28>, 1.0, "mt5 toelat toeout fm5 5meta"},
    {"toe_tip", true, Joint::l_ankle, foot, {}, on_foot<135, -12, 25>, 0.5, "bigtoe footindex"},
    {"small_toe", true, Joint::l_ankle, foot, {}, on_foot<110, 40, 22>, 0.5, ""},
    {"foot", true, Joint::l_ankle, foot, {}, nullptr, 0.5, "midfootsup midfootlat"}});
// clang-format on

/// Letters and digits in lower case, without the performer's prefix or the suffix of OpenCap.
std::string bare_label(std::string_view label) {
  std::string bare = lower_case(label.substr(label.rfind(':') + 1));
  std::erase_if(bare, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  if (bare.ends_with("study")) bare.resize(bare.size() - 5);
  return bare;
}

const Landmark* find_landmark(std::string_view word, bool has_side) {
  // The markers of a cluster are numbered.
  const std::string_view unnumbered = word.substr(0, word.find_last_not_of("0123456789") + 1);
  for (const std::string_view wanted : {word, unnumbered})
    for (const Landmark& landmark : all_landmarks)
      if (landmark.has_sides == has_side && (wanted == word || landmark.place == nullptr) &&
          (bare_label(landmark.name) == wanted || is_one_of(wanted, landmark.labels)))
        return &landmark;
  return nullptr;
}

/// Each way of reading a side in a label, with what is left of it.
std::vector<std::pair<Side, std::string>> sided_readings(const std::string& bare) {
  std::vector<std::pair<Side, std::string>> readings;
  for (const Side side : both_sides) {
    const std::string whole = side == Side::left ? "left" : "right";
    for (const std::string& mark : {whole, whole.substr(0, 1)})
      for (const std::string_view before : {"", "waist"})
        if (bare.starts_with(std::string(before) + mark))
          readings.emplace_back(side, std::string(before) + bare.substr(before.size() + mark.size()));
    for (const std::string& mark : {whole, whole.substr(0, 1)})
      if (bare.ends_with(mark)) readings.emplace_back(side, bare.substr(0, bare.size() - mark.size()));
  }
  return readings;
}

}  // namespace

std::string SidedLandmark::name() const {
  const std::string_view prefix = side == Side::left ? "left_" : "right_";
  return std::string(landmark->has_sides ? prefix : "") + std::string(landmark->name);
}

bool SidedLandmark::is_in(MarkerGroup group, Side its_side) const {
  return (landmark->group == group || landmark->next_group == group) && (group <= head || side == its_side);
}

bool SidedLandmark::shares_a_group_with(const SidedLandmark& other) const {
  return other.is_in(landmark->group, side) || (landmark->next_group && other.is_in(*landmark->next_group, side));
}

std::optional<SidedLandmark> landmark_for(std::string_view label, bool keypoints) {
  const std::string bare = bare_label(label);
  if (const Landmark* const found = find_landmark(bare, false)) return SidedLandmark{found};
  const bool is_a_centre = keypoints && !lower_case(label).ends_with("study");
  for (const auto& [side, word] : sided_readings(bare))
    if (const Landmark* const found = find_landmark(
            is_a_centre && is_one_of(word, "shoulder elbow wrist knee ankle") ? word + "centre" : word, true))
      return SidedLandmark{found, side};
  return std::nullopt;
}

bool are_keypoints(std::span<const std::string> labels) {
  const auto has = [&](std::string_view names) {
    return std::ranges::any_of(labels, [&](const std::string& label) {
      const std::optional<SidedLandmark> found = landmark_for(label);
      return found && is_one_of(found->landmark->name, names);
    });
  };
  return has("hip_centre") && (has("nose") || !has("asis psis sacrum waist_front waist_back"));
}

std::vector<std::string> landmark_names() {
  std::vector<std::string> names;
  for (const Landmark& landmark : all_landmarks)
    for (const Side side : both_sides)
      if (landmark.has_sides || side == Side::left) names.push_back(SidedLandmark{&landmark, side}.name());
  return names;
}

}  // namespace crewfit
