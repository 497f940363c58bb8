#pragma once

#include <assimp/material.h>

#include "core/geometry/mesh.h"

namespace crewfit {

inline Eigen::Affine3d affine_of(const aiMatrix4x4& m) {
  Eigen::Affine3d result = Eigen::Affine3d::Identity();
  result.affine() << m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4;
  return result;
}

inline Colour colour_of(const aiMaterial& material) {
  aiColor4D diffuse(0.7F, 0.7F, 0.7F, 1.0F);
  aiString name;
  material.Get(AI_MATKEY_NAME, name);
  if (name != aiString(AI_DEFAULT_MATERIAL_NAME)) material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
  float opacity = 1.0F;
  material.Get(AI_MATKEY_OPACITY, opacity);
  // Textures are not drawn, and the plain white that usually lies under one would glare.
  const float tone = material.GetTextureCount(aiTextureType_DIFFUSE) > 0 && diffuse.g > 0.9F ? 0.8F : 1.0F;
  return {diffuse.r * tone, diffuse.g * tone, diffuse.b * tone, std::min(opacity, diffuse.a)};
}

}  // namespace crewfit
