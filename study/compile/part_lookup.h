#pragma once

#include "study/assets/assets.h"

namespace crewfit {

/// Finds the parts that a study names, among objects that have their shapes.
class PartLookup {
 public:
  /// With `gaps`, a part that its mesh lacks is noted there and found as nothing.
  PartLookup(const Study& study, const std::vector<PlacedObject>& objects, std::vector<Error>* gaps);

  Result<std::size_t> object_named(const std::string& name, const Origin& origin) const;

  /// With `exact`, a part of that very name is meant alone, and not its repeats or what hangs from it.
  Result<std::vector<PartId>> in_object(std::size_t object, const Reference& pattern, bool exact) const;

  /// "object/pattern", the name of a whole object or, given `home`, a pattern within that object.
  Result<std::vector<PartId>> anywhere(const Reference& reference, std::optional<std::size_t> home = {}) const;

 private:
  const Study& study_;
  const std::vector<PlacedObject>& objects_;
  std::vector<Error>* gaps_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace crewfit
