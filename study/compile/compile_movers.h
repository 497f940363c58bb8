#pragma once

#include "study/compile/part_lookup.h"
#include "study/document/lookups.h"

namespace crewfit {

/// Compiles a layout's movers: its moving parts and portable objects. Call the public steps in the order listed.
class MoverCompiler {
 public:
  /// `ancestors` lists, for each object: itself, its parent, and so on to the root.
  MoverCompiler(const Study& study, Layout& layout, const PartLookup& lookup,
                const std::vector<std::vector<std::size_t>>& ancestors)
      : study_(study), layout_(layout), lookup_(lookup), ancestors_(ancestors) {}

  /// Assigns each part to its mover, and moves it to that mover's starting position. `shifts` has the parts that
  /// the study has moved from where their file has them.
  Status find(const std::map<PartId, Vec3>& shifts);

  std::optional<std::size_t> mover_of(PartId part) const { return movers_of_parts_[static_cast<std::size_t>(part)]; }

  /// Attaches a site to the mover of the parts `under` it, or else of its object's nearest part.
  void attach(std::size_t object, const SiteSpec& site, const std::vector<PartId>& under, Control& control) const;
  void add_handle(std::size_t object, Control& control) const;

  Status add_things(std::vector<Error>& warnings);

 private:
  void add_movers(std::size_t object, bool is_thing);
  Status claim_named_parts(std::size_t object);
  void attach_to_support(std::size_t portable);
  void carry(std::size_t mover, std::optional<std::size_t> carrier);
  void shift_hinges(const std::map<PartId, Vec3>& shifts);
  void move_to_starts();
  std::vector<PartId> parts_of(std::size_t portable) const;
  void add_sites(std::size_t object, PortableObject& portable) const;

  const Study& study_;
  Layout& layout_;
  const PartLookup& lookup_;
  const std::vector<std::vector<std::size_t>>& ancestors_;
  std::vector<std::optional<std::size_t>>
      default_movers_;  ///< By object: the mover of parts that no moving part names.
  std::vector<std::optional<std::size_t>> movers_of_parts_;
  std::vector<Transform> starts_;  ///< Each mover's displacement from where it is modelled to where it starts.
};

}  // namespace crewfit
