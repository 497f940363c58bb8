#include "study/keys/read_study.h"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "core/io/json_reader.h"
#include "study/keys/check_fields.h"
#include "study/keys/fit_fields.h"
#include "study/keys/read_crew.h"
#include "study/keys/read_object.h"
#include "study/keys/read_posture.h"
#include "study/keys/read_views.h"
#include "study/keys/volume_fields.h"

namespace crewfit {

Result<Study> parse_study(std::string_view bytes, const Path& file, const AssetFolders& assets) {
  const Result<Json> json = parse_json(bytes, text_of(file));
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  if (in["crewfit"]) read_version(in);
  in.allow_keys({"crewfit", "title", "report_units", "floor", "objects", "crew", "checks", "postures", "measures",
                 "views", "strategies", "volumes", "fit", "requirements", "$schema"});
  read_version(in);

  Study study{.file = file,
              .title = in["title"].text(),
              .report_units = in["report_units"].choice(units_names, Units::millimetres)};
  study.floor = in["floor"].is(Json::Kind::null) ? std::nullopt : std::optional(in["floor"].length());
  study.assets = assets;
  study.schema = in["$schema"].text();
  ObjectReader objects(study);
  study.objects = read_named(in["objects"], [&](const JsonReader& object, std::set<std::string>& taken) {
    return objects.read(object, taken);
  });
  study.crew = read_named(in["crew"], read_member);
  study.postures = read_named(in["postures"], read_named_posture);
  study.measures = read_named(in["measures"], read_measure);
  study.views = read_named(in["views"], read_view);
  study.strategies = read_strategies(in["strategies"]);
  study.volumes = read_named(in["volumes"], read_volume);
  study.fit = read_fit(in["fit"]);
  read_requirements(in["requirements"], study);
  for (const JsonReader& check : in["checks"].elements()) study.checks.push_back(read_check(check));
  if (error) return Error{text_of(file), error->where, error->what};
  return study;
}

Result<Study> read_study(const Path& file, const AssetFolders& assets) {
  const Result<std::string> bytes = read_file(file, study_size_limit);
  if (!bytes) return bytes.error();
  return parse_study(*bytes, file, assets);
}

}  // namespace crewfit
