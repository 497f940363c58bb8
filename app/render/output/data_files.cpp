#include "app/render/output/data_files.h"

#include "report/export/exports.h"
#include "report/export/glb.h"

namespace crewfit {

Result<std::string> format_data_file(const StudyRun& run, const ViewOptions& options, const Path& file) {
  const std::string extension = extension_of(file);
  const World& world = run.world();
  const Frame frame = options.time ? run.timeline.frame_at(world, *options.time) : frame_showing(run, options.check);
  if (extension == ".obj") return format_obj(run, frame);
  if (extension == ".csv")
    return options.check ? format_joint_table(world, frame) : format_joint_table(world, run.timeline);
  if (extension == ".glb") return format_glb(run);

  if (extension != ".bvh")
    return Error{text_of(file), "", "the name must end in .html, .pdf, .xlsx, .obj, .csv, .json, .glb, .bvh or .mp4"};
  if (!options.member) return Error{text_of(file), "", "there is no crew to write"};
  return format_bvh(motion_of(world, run.timeline, *options.member));
}

}  // namespace crewfit
