#pragma once

#include "app/render/output/offscreen_renderer.h"

namespace crewfit {

/// The view options, camera and image size for rendering the timeline.
struct Shot {
  ViewOptions options;
  Camera camera;
  QSize size;
  bool is_from_eyes = false;  ///< If true, the camera follows the person's eyes.
};

/// Makes a shot whose camera frames everywhere that the crew go.
Shot shot_for(DrawListBuilder& builder, const PictureRequest& request, Units units);

/// Renders `count` evenly spaced instants from 0 to `until` seconds as a grid, each labelled with its time.
Result<QImage> render_filmstrip(DrawListBuilder& builder, OffscreenRenderer& renderer, const Shot& shot, int count,
                                double until);

/// Renders the whole timeline, and returns the bytes of an MP4 file encoded by ffmpeg.
Result<std::string> render_video(DrawListBuilder& builder, OffscreenRenderer& renderer, const Shot& shot,
                                 Progress* progress = nullptr);

}  // namespace crewfit
