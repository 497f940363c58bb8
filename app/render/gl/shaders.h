#pragma once

namespace crewfit {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;
uniform mat4 clip_from_world;
uniform mat3 view_from_world;
uniform mat4 world_from_mesh;
uniform vec4 cuts[3];
uniform vec4 tint;
out vec3 view_position;
out vec3 view_normal;
out vec3 base;
void main() {
  vec4 world = world_from_mesh * vec4(position, 1.0);
  gl_Position = clip_from_world * world;
  gl_ClipDistance[0] = -dot(cuts[0], world);
  gl_ClipDistance[1] = -dot(cuts[1], world);
  gl_ClipDistance[2] = -dot(cuts[2], world);
  view_position = view_from_world * world.xyz;
  view_normal = view_from_world * (mat3(world_from_mesh) * normal);
  // Black panels are lifted, or their shape would not show.
  base = mix(0.20 + 0.80 * colour, tint.rgb, tint.a);
}
)";

constexpr const char* fragment_shader = R"(#version 330 core
in vec3 view_position;
in vec3 view_normal;
in vec3 base;
uniform vec3 view_up;
uniform vec2 opacity;  // Facing the camera, and edge-on.
uniform float unlit;
out vec4 pixel;
void main() {
  // Meshes are open and wound any way, so both sides are lit. Those with no normals are shaded flat.
  vec3 face = unlit == 1.0 ? vec3(0, 0, 1) : normalize(cross(dFdx(view_position), dFdy(view_position)));
  vec3 n = dot(view_normal, view_normal) > 0.01 ? normalize(view_normal) : face;
  if (dot(n, face) < 0.0) n = -n;
  float key = max(dot(n, vec3(-0.45, 0.58, 0.68)), 0.0);
  float light = 0.40 + 0.10 * dot(n, view_up) + 0.40 * key + 0.24 * max(n.z, 0.0);
  float edge = 1.0 - abs(n.z);
  pixel = vec4(base * mix(light, 1.0, unlit), mix(opacity.x, opacity.y, edge * edge));
}
)";

}  // namespace crewfit
