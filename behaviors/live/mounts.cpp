#include "behaviors/live/mounts.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace crewfit {
namespace {

Vec3 take_mount(Source& source, std::string_view option) {
  constexpr double furthest = 0.5;
  const std::string given = source.take_text(std::string(option));
  std::vector<std::string_view> names;
  for (const Mount& mount : known_mounts) {
    if (mount.option != option) continue;
    if (given.empty() || mount.name == given) return Vec3(mount.shift.data());
    names.push_back(mount.name);
  }
  const std::vector<std::string_view> numbers = split(given, ',');
  Vec3 shift = Vec3::Constant(any_depth);
  for (Eigen::Index i = 0; i < 3 && numbers.size() == 3; ++i)
    shift[i] = parse_number(numbers[static_cast<std::size_t>(i)]).value_or(any_depth);
  if (shift.norm() <= furthest) return shift;
  source.fail(fmt::format(R"("{}" must be one of {}, or the metres ahead, left and up from the first, within {})",
                          option, fmt::join(names, ", "), furthest));
  return Vec3::Zero();
}

}  // namespace

MountCorrector::MountCorrector(Source& source) {
  shifts_.items.fill(Vec3::Zero());
  shifts_[Sensor::head] = take_mount(source, mount_options[0]);
  shifts_[Sensor::waist] = take_mount(source, mount_options[1]);
  shifts_[Sensor::left_hand] = take_mount(source, mount_options[2]);
  shifts_[Sensor::right_hand] = mirrored(shifts_[Sensor::left_hand]);
  if (std::ranges::all_of(shifts_, [](const Vec3& shift) { return shift.isZero(0); })) to_usual_ = shifts_;
}

void MountCorrector::see(const SensorFrame& frame, const Passed& passed) {
  const auto pass_on = [&](SensorFrame moved) {
    for (std::size_t i = 0; i < sensor_names.size(); ++i)
      if (std::optional<Transform>& place = moved.places.items[i]) place->translation = *place * to_usual_->items[i];
    passed(moved);
  };
  if (to_usual_) {
    pass_on(frame);
    return;
  }
  const std::optional<TPose> pose = wait_.see(frame);
  if (!pose) return;
  to_usual_ = shifts_;
  for (std::size_t i = 0; i < needed_sensors; ++i)
    (*to_usual_)[pose->source_sensor.items[i]] =
        pose->places.items[i]->rotation.conjugate() * (pose->spot.rotation * -shifts_.items[i]);
  for (const SensorFrame& earlier : wait_.take_frames()) pass_on(earlier);
}

}  // namespace crewfit
