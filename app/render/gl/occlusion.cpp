#include "app/render/gl/occlusion.h"

namespace crewfit {
namespace {

constexpr const char* fullscreen_triangle_shader = R"(#version 330 core
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
)";

constexpr const char* occlusion_shader = R"(#version 330 core
uniform sampler2D depths;
uniform vec4 depth_terms;  // Distance is (x * depth + y) / (z * depth + w).
uniform vec2 spread;       // Half the view's height is x * distance + y.
uniform int coarseness;
out vec4 shade;

ivec2 size;

vec3 point_at(ivec2 pixel) {
  float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r * 2.0 - 1.0;
  float distance = (depth_terms.x * depth + depth_terms.y) / (depth_terms.z * depth + depth_terms.w);
  return vec3((2.0 * vec2(pixel) + 1.0 - vec2(size)) / float(size.y) * (spread.x * distance + spread.y), -distance);
}

// Towards whichever neighbour is on the same surface.
vec3 slope(vec3 here, ivec2 pixel, ivec2 way) {
  vec3 ahead = point_at(pixel + way) - here;
  vec3 behind = here - point_at(pixel - way);
  return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
  size = textureSize(depths, 0);
  ivec2 cell = ivec2(gl_FragCoord.xy);
  ivec2 pixel = cell * coarseness;
  shade = vec4(1.0);
  if (texelFetch(depths, pixel, 0).r == 1.0) return;
  vec3 here = point_at(pixel);
  vec3 normal = normalize(cross(slope(here, pixel, ivec2(1, 0)), slope(here, pixel, ivec2(0, 1))));
  const float share = 0.07;  // Of the view's height.
  float reach = 3.2 * share * (spread.x * -here.z + spread.y);
  // Each pixel of a tile of nine looks in other directions, and the tile is averaged afterwards.
  float turn = float((cell.x % 3) * 4 + (cell.y % 3) * 3) / 9.0;
  vec2 way = vec2(cos(6.2832 * turn), sin(6.2832 * turn));
  float hidden = 0.0;
  for (int i = 0; i < 8; ++i) {
    float out_by = (float(i) + fract(turn * 4.0) + 0.4) / 8.4;
    vec3 to = point_at(pixel + ivec2(way * (out_by * sqrt(out_by) * share * float(size.y) + 2.0))) - here;
    float squared = dot(to, to);
    hidden += max(dot(to, normal) * inversesqrt(squared + 1e-12) - 0.12, 0.0) * max(1.0 - squared / (reach * reach), 0.0);
    way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
  }
  shade = vec4(max(1.0 - hidden * 0.2, 0.45));
}
)";

constexpr const char* blur_shader = R"(#version 330 core
uniform sampler2D shades;
out vec4 shade;
void main() {
  ivec2 last = textureSize(shades, 0) - 1;
  float sum = 0.0;
  for (int i = 0; i < 9; ++i)
    sum += texelFetch(shades, clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), last), 0).r;
  shade = vec4(sum / 9.0);
}
)";

constexpr const char* composite_shader = R"(#version 330 core
in vec2 place;
uniform sampler2D shades;
out vec4 pixel;
void main() { pixel = vec4(texture(shades, place).rrr, 1.0); }
)";

}  // namespace

AmbientOcclusion::AmbientOcclusion()
    : occlusion_pass_(fullscreen_triangle_shader, occlusion_shader),
      blur_pass_(fullscreen_triangle_shader, blur_shader),
      composite_pass_(fullscreen_triangle_shader, composite_shader) {}

Status AmbientOcclusion::status() const {
  for (const Program* const program : {&occlusion_pass_, &blur_pass_, &composite_pass_})
    if (Status linked = program->status(); !linked) return linked;
  return Done{};
}

void AmbientOcclusion::apply(GLuint scene, GLuint picture, const Camera& camera, int width, int height,
                             int coarseness) {
  glActiveTexture(GL_TEXTURE0);
  depth_.bind(width, height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, scene);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);

  const int columns = std::max(width / coarseness, 1);
  const int rows = std::max(height / coarseness, 1);
  const Range depths = camera.depths();
  const Eigen::Vector4d terms =
      camera.orthographic ? Eigen::Vector4d(depths.width() / 2, depths.middle(), 0, 1)
                          : Eigen::Vector4d(0, depths.low * depths.high, -depths.width() / 2, depths.middle());
  const Vec2 spread =
      camera.orthographic ? Vec2(0, camera.half_height()) : Vec2(camera.half_height() / camera.distance, 0);
  shade_.bind(columns, rows);
  glViewport(0, 0, columns, rows);
  glDisable(GL_BLEND);
  no_vertices_.bind();
  depth_.bind_texture();
  occlusion_pass_.use();
  glUniform4fv(occlusion_pass_.uniform("depth_terms"), 1, Eigen::Vector4f(terms.cast<float>()).data());
  glUniform2fv(occlusion_pass_.uniform("spread"), 1, Eigen::Vector2f(spread.cast<float>()).data());
  glUniform1i(occlusion_pass_.uniform("coarseness"), coarseness);
  glDrawArrays(GL_TRIANGLES, 0, 3);

  smoothed_.bind(columns, rows);
  shade_.bind_texture();
  blur_pass_.use();
  glDrawArrays(GL_TRIANGLES, 0, 3);

  glBindFramebuffer(GL_FRAMEBUFFER, picture);
  glViewport(0, 0, width, height);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_COLOR);
  smoothed_.bind_texture();
  composite_pass_.use();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_BLEND);
}

}  // namespace crewfit
