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
    std::string unread;  ///< Describes the geometry, if this node stands for some that could not be read.

    bool is_part() const { return !mesh.triangles.empty(); }
  };

  std::vector<Node> nodes;
  std::optional<double> metres_per_unit;  ///< Where the file or its format states it.
  std::optional<Axis> up;
  std::string encoding;            ///< The code page that the user stated for its names, if any.
  bool has_guessed_names = false;  ///< The names are not Unicode, and were read as Windows-1252.

  std::size_t triangle_count() const;
  Box bounds() const;

  /// The nodes that match the wildcard pattern, with their descendants. "Name#1" matches only the first part of that
  /// name. A pattern that is exactly a node's name is taken literally, even if it contains * or ?.
  std::vector<std::size_t> nodes_matching(std::string_view pattern) const;
  std::vector<std::size_t> parts_matching(std::string_view pattern) const;
  std::vector<std::string> part_names() const;
  /// The node, if it is a part, and the parts below it.
  std::vector<std::size_t> parts_under(std::size_t node) const;
};

/// A message that lists the unread geometry, apart from the `excluded` nodes, with advice. Empty if there is none.
std::string describe_unread(const Model& model, const std::set<std::size_t>& excluded = {}, bool with_advice = true);

constexpr std::string_view guessed_names_advice =
    R"(its names are not Unicode; if they look wrong, give the mesh their code page, as in "encoding": "cp1251")";

/// Serialises a model for the pipe from the importer. Both ends are the same build, so the format is not versioned.
std::string pack(const Model& model);
std::optional<Model> unpack_model(std::string_view bytes);

}  // namespace crewfit
