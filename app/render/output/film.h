#pragma once

#include "app/render/output/photographer.h"

namespace crewfit {

/// The view options, camera and image size for rendering the timeline.
struct Shot {
  Showing showing;
  Camera camera;
  QSize size;
  bool is_from_eyes = false;  ///< If true, the camera follows the person's eyes.
};

/// Makes a shot whose camera frames everywhere that the crew go.
Shot shot_for(Stage& stage, const PictureRequest& request, Units units);

/// Renders `count` evenly spaced instants from 0 to `until` seconds as a grid, each labelled with its time.
Result<QImage> strip_of(Stage& stage, Photographer& photographer, const Shot& shot, int count, double until);

/// Renders the whole timeline, and returns the bytes of an MP4 file encoded by ffmpeg.
Result<std::string> film_of(Stage& stage, Photographer& photographer, const Shot& shot, Progress* progress = nullptr);

}  // namespace crewfit
