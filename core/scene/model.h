#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/mesh.h"

namespace crewfit {

enum class Axis : std::uint8_t { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };
constexpr std::array<std::string_view, 6> axis_names{"+x", "-x", "+y", "-y", "+z", "-z"};

Vec3 direction_of(Axis axis);

/// What a mesh file holds, in the file's own units and axes.
struct Model {
  /// A part if it has triangles; otherwise only a group.
  struct Node {
    std::string name;          ///< A part's is unique: repeats end in #2, #3.
    std::string name_in_file;  ///< Without that ending.
    std::int32_t parent = -1;  ///< Nodes are in depth-first order.
    Mesh mesh;
    std::string unread;  ///< If the node stands for geometry that could not be read, what that is.

    bool is_part() const { return !mesh.triangles.empty(); }
  };

  std::vector<Node> nodes;
  std::optional<double> metres_per_unit;  ///< Where the file or its format states it.
  std::optional<Axis> up;
  std::string encoding;            ///< Of its names, if it was read with one stated.
  bool has_guessed_names = false;  ///< They are not Unicode, and were taken to be Windows-1252.

  std::size_t triangle_count() const;
  Box bounds() const;

  /// The nodes that the pattern names, directly or through a group above them. "Name#1" is the first of its repeats
  /// alone, and a name that holds * or ? stands for itself.
  std::vector<std::size_t> nodes_matching(std::string_view pattern) const;
  std::vector<std::size_t> parts_matching(std::string_view pattern) const;
  std::vector<std::string> part_names() const;
  /// The node, if it is a part, and the parts below it.
  std::vector<std::size_t> parts_under(std::size_t node) const;
};

/// Names what could not be read, other than these nodes, and says what to do about it. Empty if there is nothing.
std::string describe_unread(const Model& model, const std::set<std::size_t>& excluded = {});

constexpr std::string_view guessed_names_advice =
    R"(its names are not Unicode; if they look wrong, give the mesh their code page, as in "encoding": "cp1251")";

/// How a model passes from the importer to Crewfit. Both ends are one build, so it is never stored.
std::string pack(const Model& model);
std::optional<Model> unpack_model(std::string_view bytes);

}  // namespace crewfit
