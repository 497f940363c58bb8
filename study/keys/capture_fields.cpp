#include "study/keys/capture_fields.h"

#include "study/keys/read_fields.h"
#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

MapSpec read_map_keys(const JsonReader& in) {
  MapSpec map{.metres_per_unit = read_units(in["units"]), .up = read_axis(in["up"])};
  if (in["joints"]) in["joints"].allow_keys({role_names.begin(), role_names.end()});
  for (std::size_t i = 0; i < role_names.size(); ++i)
    if (const JsonReader joint = in["joints"][role_names[i]]) map.joints.items[i] = {joint.text(), {joint.place()}};
  return map;
}

void add_map_keys(Json& out, const MapSpec& map) {
  writing::add_units(out, map.metres_per_unit);
  writing::add_choice(out, "up", map.up, axis_names);
  Json joints = Json::object();
  for (std::size_t i = 0; i < role_names.size(); ++i)
    writing::add_text(joints, role_names[i], map.joints.items[i].text);
  if (!joints.items.empty()) out.add("joints", std::move(joints));
}

}  // namespace

void read_play(const JsonReader& in, TaskSpec& task) {
  constexpr Range times{0, 1e6};
  PlaySpec& play = task.play;
  play = {.file = read_reference(in.required("file")),
          .cut = {.from = in["from"].number_in(times),
                  .loops = read_whole_number(in["loops"], {1, 1000}, 1),
                  .keep = in["keep"].choice(keep_names, Keep::posture)},
          .blends = in["blend"].boolean(true),
          .corrections = read_map_keys(in)};
  if (in["to"]) play.cut.to = in["to"].number_in(times);
  if (play.cut.to && *play.cut.to <= play.cut.from) in["to"].fail(R"(this must be later than "from")");
  if (in["position"]) play.position = in["position"].point();
  if (in["map"]) play.map = read_reference(in["map"]);
}

void add_play(Json& out, const PlaySpec& play) {
  out.add("file", play.file.text);
  if (play.cut.from > 0) out.add("from", writing::number(play.cut.from));
  if (play.cut.to) out.add("to", writing::number(*play.cut.to));
  if (play.cut.loops != 1) out.add("loops", play.cut.loops);
  if (play.cut.keep != Keep::posture) out.add("keep", keep_names[index_of(play.cut.keep)]);
  if (play.position) out.add("position", writing::list(*play.position));
  if (!play.blends) out.add("blend", false);
  writing::add_reference(out, "map", play.map);
  add_map_keys(out, play.corrections);
}

Result<MapSpec> read_joint_map(const Path& file) {
  const Result<std::string> bytes = read_file(file, megabyte);
  if (!bytes) return bytes.error();
  const Result<Json> json = parse_json(*bytes, text_of(file));
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  if (in["crewfit"]) read_version(in);
  in.allow_keys({"crewfit", "units", "up", "joints"});
  MapSpec map = read_map_keys(in);
  if (error) return Error{text_of(file), error->where, error->what};
  return map;
}

std::string format_joint_map(const MapSpec& map) {
  Json out = Json::object({{"crewfit", 1}});
  add_map_keys(out, map);
  return format_json(out);
}

}  // namespace crewfit
