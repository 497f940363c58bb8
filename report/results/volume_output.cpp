#include "report/results/volume_output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/text.h"
#include "reach/volume/volume_mesh.h"

#include "report/export/exports.h"
#include "report/export/glb.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

std::string reason_for_none(const World& world, const ReachVolume& volume) {
  const VolumeRequest& request = volume.request;
  if (request.combination)
    return std::array{"so are its parts", "its parts do not meet",
                      "the others cover the first"}[index_of(*request.combination)];
  const FailureCause cause = volume.why_empty.cause;
  if (cause == FailureCause::too_far)
    return request.box ? "the box is out of reach" : "the strategy cannot be used with this limb or harness";
  if (cause == FailureCause::balance) return "balance cannot be kept; try a strategy that moves the legs";
  if (cause == FailureCause::too_heavy) return "the load is too heavy, or cannot be held for that long";
  if (cause == FailureCause::blocked) return "blocked by " + world.name_of(volume.why_empty.part);
  return request.terms.direction ? "the hand cannot point that way there" : "a joint's limit is in the way";
}

Json list_of(const Vec3& values) {
  return Json::array_of(values, [](double value) { return rounded(value, 6); });
}

}  // namespace

std::string size_text(const World& world, const ReachVolume& volume) {
  if (volume.request.depth == 0)
    return fmt::format("{} places tried{}", volume.map.places.size(),
                       best_places(volume.map).empty() ? ", and none is reached" : "");
  if (volume.tree.is_empty()) return "empty: " + reason_for_none(world, volume);
  const double litres = 1000 * volume.tree.volume();
  return fmt::format("{:.{}f} L", litres, litres < 10 ? 2 : 0);
}

std::string terms_text(const CompiledStudy& compiled, const VolumeRequest& request) {
  std::vector<std::string> words;
  if (request.combination) {
    std::ranges::transform(request.operands, std::back_inserter(words),
                           [&](std::size_t i) { return compiled.volumes[i].name; });
    return fmt::format("{} of {}", combination_names[index_of(*request.combination)], fmt::join(words, " and "));
  }
  const ReachTerms& terms = request.terms;
  const std::string& who = compiled.world.crew[request.member].name;
  words = {request.cohort ? fmt::format("{:g}% of {} people in the place of {}", 100 * request.cohort->share,
                                        request.cohort->count, who)
                          : who,
           spaced(volume_limb_names[index_of(terms.limb)]), spaced(request.lineage.front().name)};
  if (is_by_hand(terms.limb)) words.push_back(fmt::format("{} grip", grip_names[index_of(terms.grip)]));
  if (terms.direction) words.push_back(fmt::format("pointing along ({:.2g})", fmt::join(*terms.direction, ", ")));
  if (terms.load > 0) words.push_back(fmt::format("holding {:g} kg", terms.load));
  if (terms.seconds > 0) words.push_back(fmt::format("for {:g} s", terms.seconds));
  if (terms.is_quick) words.emplace_back("by the quick search, which understates it near obstacles");
  if (!terms.with_obstacles) words.emplace_back("with nothing in the way");
  return fmt::format("{}", fmt::join(words, ", "));
}

std::string place_text(const World& world, const SurfaceMap::Place& place, Units units) {
  return fmt::format("{} at {}, {}, {}: reached by {:.0f}%, effort {:.2f}", world.name_of(place.part),
                     format_length(place.point.x(), units), format_length(place.point.y(), units),
                     format_length(place.point.z(), units), std::floor(100 * place.share + 1e-9), place.effort);
}

Json volume_result_json(const World& world, const ReachVolume& volume) {
  const VolumeRequest& request = volume.request;
  const VaTree& tree = volume.tree;
  Json out = Json::object({{"name", request.name},
                           {"volume", rounded(tree.volume(), 9)},
                           {"solves", volume.solves},
                           {"depth", request.depth}});
  if (!request.combination) {
    out.add("who", world.crew[request.member].name);
    out.add("limb", volume_limb_names[index_of(request.terms.limb)]);
    out.add("strategy", request.lineage.front().name);
  }
  if (tree.is_empty() && request.depth > 0) out.add("empty", reason_for_none(world, volume));
  if (!tree.is_empty()) {
    out.add("cell", list_of(tree.cell()));
    out.add("bounds", Json::object({{"from", list_of(tree.bounds().min())}, {"to", list_of(tree.bounds().max())}}));
  }
  if (!request.painted.empty())
    out.add("best_places", Json::array_of(best_places(volume.map), [&](const SurfaceMap::Place& place) {
              return Json::object({{"part", world.name_of(place.part)},
                                   {"point", list_of(place.point)},
                                   {"share", rounded(place.share, 6)},
                                   {"effort", rounded(place.effort, 3)}});
            }));
  return out;
}

Result<std::string> format_volumes(const StudyRun& run, const Volumes& volumes, const Path& file) {
  std::vector<NamedMesh> meshes;
  for (const auto& volume : volumes)
    if (!volume->tree.is_empty())
      meshes.push_back(
          {volume->request.name, surface_of(volume->tree, [&](const Vec3&) { return volume->request.colour; })});
  const std::string extension = extension_of(file);
  if (extension == ".stl") return format_stl(meshes);
  if (extension == ".obj") return format_obj(meshes);
  if (extension == ".glb") return format_glb(run, meshes);
  return Error{text_of(file), "", "the name must end in .stl, .obj or .glb"};
}

}  // namespace crewfit
