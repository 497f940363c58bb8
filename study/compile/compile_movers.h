#pragma once

#include "study/compile/part_lookup.h"
#include "study/document/things.h"

namespace crewfit {

/// The steps of laying out a scene that concern what people can move, in the order in which they are taken.
class MoverCompiler {
 public:
  /// `lineages` has each object, then its parent, and so on up.
  MoverCompiler(const Study& study, Layout& layout, const PartLookup& lookup,
                const std::vector<std::vector<std::size_t>>& lineages)
      : study_(study), layout_(layout), lookup_(lookup), lineages_(lineages) {}

  /// Gives each part its mover, and puts it where that starts.
  Status find();

  std::optional<std::size_t> mover_of(PartId part) const { return movers_of_parts_[static_cast<std::size_t>(part)]; }

  /// A site moves with the parts `under` it, or else with the nearest.
  void attach(std::size_t object, const SiteSpec& site, const std::vector<PartId>& under, Control& control) const;
  void add_handle(std::size_t object, Control& control) const;

  Status add_things(std::vector<Error>& warnings);

 private:
  void add_movers(std::size_t object, bool is_thing);
  Status claim_named_parts(std::size_t object);
  void rest_on_what_is_below(std::size_t thing);
  void carry(std::size_t mover, std::optional<std::size_t> carrier);
  void move_to_starts();
  std::vector<PartId> parts_of(std::size_t thing) const;
  void add_sites(std::size_t object, Thing& thing) const;

  const Study& study_;
  Layout& layout_;
  const PartLookup& lookup_;
  const std::vector<std::vector<std::size_t>>& lineages_;
  std::vector<std::optional<std::size_t>> wholes_;  ///< For each object, the mover of all that no moving part names.
  std::vector<std::optional<std::size_t>> movers_of_parts_;
  std::vector<Transform> starts_;  ///< How far each mover starts from where it is modelled.
};

}  // namespace crewfit
