#pragma once

#include "study/edit/element.h"

namespace crewfit {

/// Makes the references to an element, which must still have its old name, refer to `to`. An empty `to` removes them,
/// and whatever cannot do without them.
void rename_references(Study& study, const Element& element, const std::string& to);

/// Like `std::erase_if`, but the predicate may modify the items.
template <typename Item, typename Follow>
void update_or_erase(std::vector<Item>& list, const Follow& follow) {
  for (auto item = list.begin(); item != list.end();) item = follow(*item) ? list.erase(item) : std::next(item);
}

}  // namespace crewfit
