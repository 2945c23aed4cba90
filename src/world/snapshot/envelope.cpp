#include "world/snapshot/envelope.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/random.hpp>

#include <algorithm>
#include <string>

namespace jostle::detail {
namespace {

/// Four running digests take the words in turn, so that their multiplications overlap.
std::uint64_t checksum_of(std::span<const std::byte> content) {
  using Block = std::array<std::uint64_t, 4>;
  Block digests{1, 2, 3, 4};
  for (std::size_t at = 0; at < content.size(); at += sizeof(Block)) {
    Block words{};
    if (content.size() - at >= sizeof(Block)) {
      std::memcpy(words.data(), &content[at], sizeof(Block));
    } else {
      std::memcpy(words.data(), &content[at], content.size() - at);
    }
    for (std::size_t i = 0; i < words.size(); ++i) digests[i] = mix_bits(digests[i] ^ words[i]);
  }
  std::uint64_t all = content.size();
  for (const std::uint64_t digest : digests) all = mix_bits(all ^ digest);
  return all;
}

}  // namespace

std::span<const std::byte> open_envelope(std::span<const std::byte> bytes, const SnapshotKind& kind) {
  const std::span start = bytes.first(std::min(bytes.size(), kind.magic.size()));
  if (!std::equal(start.begin(), start.end(), std::as_bytes(std::span(kind.magic)).begin())) {
    throw Error(std::string("the bytes are not a snapshot of ") + kind.subject);
  }
  if (bytes.size() < sizeof(SnapshotHeader))
    throw Error("the snapshot is cut off: it has only " + std::to_string(bytes.size()) + " bytes");
  const auto header = ByteReader(bytes).get<SnapshotHeader>();
  if (header.version > kind.latest_version) {
    throw Error("the snapshot has format version " + std::to_string(header.version) +
                ", from a newer Jostle; this one reads up to " + std::to_string(kind.latest_version));
  }
  const std::span content = bytes.subspan(sizeof(SnapshotHeader));
  if (content.size() != header.content_size) {
    throw Error(std::string("the snapshot is ") +
                (content.size() < header.content_size ? "cut off" : "too long") + ": it has " +
                std::to_string(content.size()) + " bytes of content, and should have " +
                std::to_string(header.content_size));
  }
  if (header.version == 0 || header.reserved != 0 || checksum_of(content) != header.checksum) {
    throw Error("the snapshot has been altered: it fails its checksum");
  }
  return content;
}

std::vector<std::byte> seal_envelope(ByteWriter& out, const SnapshotKind& kind, std::uint32_t version) {
  const std::span content = out.written().subspan(sizeof(SnapshotHeader));
  const SnapshotHeader header{kind.magic, version, 0, content.size(), checksum_of(content)};
  std::memcpy(out.written().data(), &header, sizeof(SnapshotHeader));
  return out.take();
}

}  // namespace jostle::detail
