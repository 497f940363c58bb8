#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

// Binary serialisation for the pipe from an importer. Both ends are the same build, and the bytes are never stored.

namespace crewfit {

struct Packer {
  std::string bytes;

  template <typename T>
  void value(const T& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  }
  template <typename List>
  void size(const List& items) {
    value(std::uint64_t{items.size()});
  }
  template <typename List>
  void list(const List& items) {
    size(items);
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
  }
};

struct Unpacker {
  std::string_view bytes;
  bool whole = true;

  void take(void* destination, std::size_t count) {
    whole = whole && count <= bytes.size();
    if (!whole || count == 0) return;
    std::memcpy(destination, bytes.data(), count);
    bytes.remove_prefix(count);
  }
  template <typename T>
  void value(T& item) {
    take(&item, sizeof item);
  }
  template <typename List>
  void size(List& items) {
    std::uint64_t count = 0;
    value(count);
    whole = whole && count <= bytes.size();
    items.resize(whole ? count : 0);
  }
  template <typename List>
  void list(List& items) {
    size(items);
    take(items.data(), items.size() * sizeof(items[0]));
  }
};

/// One `transfer` function lists an item's fields for both packing and unpacking, so the two cannot disagree.
template <typename Item, typename Transfer>
std::string packed(const Item& item, const Transfer& transfer) {
  Packer packer;
  transfer(packer, item);
  return std::move(packer.bytes);
}

template <typename Item, typename Transfer>
std::optional<Item> unpacked(std::string_view bytes, const Transfer& transfer) {
  Unpacker unpacker{bytes};
  Item item;
  transfer(unpacker, item);
  if (!unpacker.whole || !unpacker.bytes.empty()) return std::nullopt;
  return item;
}

template <typename Archive, typename AnyMesh>
void transfer_mesh(Archive& archive, AnyMesh& mesh) {
  archive.list(mesh.positions);
  archive.list(mesh.normals);
  archive.list(mesh.colours);
  archive.list(mesh.triangles);
}

}  // namespace crewfit
