#pragma once

#include "world/snapshot/bytes.hpp"
#include "world/snapshot/world_data.hpp"

// A world as bytes, in the format that docs/snapshots.md lays out.

namespace jostle::detail {

[[nodiscard]] std::vector<std::byte> write_snapshot(const WorldData& world);

/// Reads a snapshot in two parts, since a world must be made from its settings before it can be filled. Every
/// member throws `Error` if the bytes are not a sound snapshot.
class SnapshotReader {
 public:
  explicit SnapshotReader(std::span<const std::byte> snapshot);

  /// The saved settings. The index and the threads are the machine's business, and stay those of `config`.
  [[nodiscard]] WorldConfig read_config(WorldConfig config);
  /// Fills a new world that has those settings. Its moving bodies are not indexed yet.
  void read_contents(WorldData& world);

 private:
  ByteReader in_;
  bool has_extras_;
};

}  // namespace jostle::detail
