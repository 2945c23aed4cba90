#pragma once

#include "steering/orders.hpp"

// A navigator's orders as bytes. docs/snapshots.md gives the format.

namespace jostle::detail {

[[nodiscard]] std::vector<std::byte> write_orders(const Orders& orders);
/// Throws `Error` for bytes that are not a whole, possible snapshot.
[[nodiscard]] Orders read_orders(std::span<const std::byte> snapshot);

}  // namespace jostle::detail
