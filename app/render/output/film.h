#pragma once

#include "app/render/output/photographer.h"

namespace crewfit {

/// How the timeline is to be seen.
struct Shot {
  Showing showing;
  Camera camera;
  QSize size;
  bool is_from_eyes = false;  ///< The camera then goes with them.
};

/// With a camera that holds everywhere that the crew go.
Shot shot_for(Stage& stage, const PictureRequest& request, Units units);

/// Evenly spaced instants from the start to `until`, in rows, each with its time.
Result<QImage> strip_of(Stage& stage, Photographer& photographer, const Shot& shot, int count, double until);

/// The whole timeline as an MP4 file, which the program ffmpeg makes.
Result<std::string> film_of(Stage& stage, Photographer& photographer, const Shot& shot, Progress* progress = nullptr);

}  // namespace crewfit
