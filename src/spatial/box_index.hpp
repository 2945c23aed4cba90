#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/function_ref.hpp>
#include <jostle/spatial/find_pairs.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace jostle::detail {

/// Boxes that come, move and go one at a time, each under a small number that the caller picks. Input is not
/// checked. Const members change nothing, and the order in which they visit is repeatable.
class BoxIndex {
 public:
  virtual ~BoxIndex() = default;

  /// Inserts the item, or moves it if it is there already. If memory runs out, the contents are unchanged.
  virtual void set(std::uint32_t item, const Aabb& box) = 0;
  /// Does nothing if the item is not there. It allocates nothing.
  virtual void erase(std::uint32_t item) = 0;
  /// Keeps the memory for reuse, and allocates nothing.
  virtual void clear() = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;

  /// Calls `visit` once for each item whose box overlaps or touches `box`.
  virtual void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const = 0;
  /// How many boxes and cells that query looks at: its cost, in a form that does not depend on the machine.
  [[nodiscard]] virtual std::size_t count_tests(const Aabb& box) const = 0;
};

[[nodiscard]] std::unique_ptr<BoxIndex> make_box_index(Index kind);

}  // namespace jostle::detail
