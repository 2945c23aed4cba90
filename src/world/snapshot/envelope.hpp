#pragma once

#include "world/snapshot/bytes.hpp"

#include <array>

// The header that every kind of snapshot starts with.

namespace jostle::detail {

struct SnapshotKind {
  std::array<char, 8> magic{};
  std::uint32_t latest_version = 0;
  const char* subject = "";  ///< What it is a snapshot of, for messages.
};

struct SnapshotHeader {
  std::array<char, 8> magic{};
  std::uint32_t version = 0;
  std::uint32_t reserved = 0;
  std::uint64_t content_size = 0;
  std::uint64_t checksum = 0;
};

/// Returns what follows the header. Throws `Error` if the bytes are of another kind, cut off, altered or too
/// new.
[[nodiscard]] std::span<const std::byte> open_envelope(std::span<const std::byte> bytes,
                                                       const SnapshotKind& kind);
/// Fills in the header, for which `out` must have started with room, and returns all the bytes.
[[nodiscard]] std::vector<std::byte> seal_envelope(ByteWriter& out, const SnapshotKind& kind,
                                                   std::uint32_t version);

}  // namespace jostle::detail
