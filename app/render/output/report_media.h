#pragma once

#include "app/render/staging/draw_list_builder.h"

// What a report holds besides its pictures, as `data:` URLs.
namespace crewfit {

/// The study's logo, decoded and written again as a small PNG, so that nothing of its file but pixels is passed on.
Result<std::string> logo_url(const CompiledStudy& study);

/// The people and all that is solid near them, in the layout that data/templates/model.js reads.
std::string model_url(DrawListBuilder& builder, ViewOptions options);

}  // namespace crewfit
