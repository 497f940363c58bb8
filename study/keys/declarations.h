#pragma once

#include "core/io/keys.h"
#include "study/document/study.h"

// The keys of each part of a study. See core/io/keys.h for how one declaration reads, writes and describes them.

namespace crewfit {

constexpr std::size_t task_limit = 2000;
constexpr double longest_wait = 3600.0;

/// Reads the format's version before all else, since a newer file may have keys that this version lacks.
void version_key(Keys& keys, bool is_required);

/// A file's unit, as a symbol or a number of metres, and one of its axes.
void units_key(Key key, std::optional<double>& metres_per_unit);
void axis_key(Key key, std::optional<Axis>& axis);

/// All but "name" and "use". They are read over what a smart-object file has already given.
void object_keys(Keys& keys, ObjectSpec& object);
void site_keys(Keys& keys, SiteSpec& site);
void seat_keys(Keys& keys, SeatSpec& spec);
void smart_keys(Keys& keys, ObjectSpec& object);
void interaction_keys(Keys& keys, Interaction& interaction);

void member_keys(Keys& keys, MemberSpec& member);
void kit_keys(Keys& keys, Kit& kit);
void work_keys(Keys& keys, Work& work);
void posture_keys(Keys& keys, StatedPosture& stated);
void touch_up_keys(Keys& keys, TouchUp& touch_up);
void task_keys(Keys& keys, TaskSpec& task);
void marked_load_keys(Keys& keys, MarkedLoad& load);
void joint_map_keys(Keys& keys, JointMapSpec& map);

void view_keys(Keys& keys, ViewSpec& view);
void measure_keys(Keys& keys, MeasureSpec& measure);
void volume_keys(Keys& keys, VolumeSpec& volume);
void cover_keys(Keys& keys, CoverSpec& cover);
void fit_keys(Keys& keys, FitSpec& fit);
void fit_target_key(Keys& keys, FitTarget& target);

}  // namespace crewfit
