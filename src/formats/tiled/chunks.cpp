#include "formats/tiled/chunks.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/decompress.hpp"
#include "formats/tiled/fault.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

namespace jostle::detail::tiled {
namespace {

using Ids = std::vector<std::uint32_t>;

enum class Encoding : std::uint8_t { kList, kCsv, kBase64 };

struct Packing {
  Encoding encoding;
  Compression compression;
};

Packing read_packing(const Node& node) {
  return {static_cast<Encoding>(node.choice("encoding", {"", "csv", "base64"})),
          static_cast<Compression>(node.choice("compression", {"", "zlib", "gzip", "zstd"}))};
}

[[noreturn]] void reject_id(std::string_view text, std::size_t index) {
  throw Error("value " + std::to_string(index + 1) + " of the data is " + in_quotes(text) +
              ", but must be a tile id");
}

// Each reader stops as soon as it has more than `count` ids.

Ids read_csv(std::string_view text, std::size_t count) {
  Ids ids;
  ids.reserve(std::min(count, text.size() / 2) + 1);
  const auto skip_space = [&] {
    while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ') text.remove_prefix(1);
  };
  for (bool follows_comma = false; !text.empty() && ids.size() <= count;) {
    skip_space();
    // As in Tiled, a value that is left blank is an empty cell. Spaces after the last cell's comma are none.
    if (text.empty() && (!follows_comma || ids.size() == count)) break;
    std::uint32_t id = 0;
    if (!text.empty() && text.front() != ',') {
      const char* end = text.data() + text.size();
      const auto [rest, error] = std::from_chars(text.data(), end, id);
      if (error != std::errc{} || (rest != end && *rest != ',' && static_cast<unsigned char>(*rest) > ' ')) {
        reject_id(text.substr(0, text.find_first_of(",\n")), ids.size());
      }
      text = {rest, end};
      skip_space();
    }
    ids.push_back(id);
    follows_comma = text.starts_with(',');
    if (follows_comma) text.remove_prefix(1);
  }
  return ids;
}

Ids read_base64(std::string_view text, Compression compression, std::size_t count) {
  const std::string packed = decode_base64(text);
  Ids ids(count + 1);
  const std::size_t bytes =
      decompress(packed, compression, std::as_writable_bytes(std::span(ids).first(count)));
  if (bytes <= 4 * count) ids.resize(bytes / 4);
  if constexpr (std::endian::native == std::endian::big) {
    for (std::uint32_t& id : ids) id = (std::rotl(id, 8) & 0x00ff00ffU) | (std::rotr(id, 8) & 0xff00ff00U);
  }
  return ids;
}

Ids read_ids(const Node& data, Packing packing, std::size_t count) {
  if (data.kind == Node::Kind::kList) {
    if (!data.children.empty())
      data.children[0].fail("the data has " + in_quotes(data.children[0].content) +
                            ", which is not a tile id");
    return data.ids;
  }
  if (packing.encoding == Encoding::kBase64) return read_base64(data.content, packing.compression, count);
  if (packing.encoding == Encoding::kCsv) return read_csv(data.content, count);
  if (!data.content.empty()) data.fail("the data is text, so its encoding must be csv or base64");
  Ids ids;
  for (const Node* tile : data.items("tile", "")) {
    ids.push_back(static_cast<std::uint32_t>(tile->whole("gid", 0, kMaxId, 0)));
  }
  return ids;
}

/// An XML chunk holds its data itself.
const Node* data_of(const Node& owner) {
  if (owner.kind == Node::Kind::kElement && owner.name == "chunk") return &owner;
  const Node* data = owner.part("data");
  return data != nullptr ? data : owner.value("data");
}

bool is_empty(const Node& data) {
  return data.content.find_first_not_of(kWhiteSpace) == std::string::npos && data.ids.empty() &&
         data.part("tile") == nullptr;
}

Block read_block(const Node& owner, Cell usual_size) {
  const auto whole = [&](const char* key, std::int64_t least, int fallback) {
    return static_cast<int>(owner.whole(key, least, limits::kMaxTiledSide, fallback));
  };
  // In JSON, the data of an infinite map's layer may come in one piece, from `startx` and `starty` on.
  const auto place = [&](const char* own, const char* start) {
    return whole(start, -limits::kMaxTiledSide, whole(own, -limits::kMaxTiledSide, 0));
  };
  const Block block{{place("x", "startx"), place("y", "starty")},
                    whole("width", 0, usual_size.column),
                    whole("height", 0, usual_size.row)};
  check_area(owner, block);
  return block;
}

/// Nothing if it has no data, which Tiled takes for empty cells.
std::optional<Chunk> read_chunk(const Node& owner, Packing packing, Cell usual_size, Allowance& cells,
                                Warn warn) {
  const Block block = read_block(owner, usual_size);
  const Node* data = data_of(owner);
  if (data == nullptr) warn("the data is missing, so its cells are empty");
  if (data == nullptr || (data->kind == Node::Kind::kElement && is_empty(*data))) return std::nullopt;
  cells.spend(block.area());
  Chunk chunk{block, read_ids(*data, packing, block.area())};
  const std::string size = std::to_string(block.columns) + " x " + std::to_string(block.rows) + " cells";
  if (chunk.ids.size() > block.area()) data->fail("the data holds more than its " + size);
  if (chunk.ids.size() == block.area()) return chunk;
  const std::string cause =
      "the data is cut off after " + std::to_string(chunk.ids.size()) + " of its " + size;
  if (data->part("tile") == nullptr) data->fail(cause);
  warn(cause + ", so the rest are empty");  // Tiled allows this only of <tile> elements.
  chunk.ids.resize(block.area());
  return chunk;
}

}  // namespace

void check_area(const Node& owner, const Block& block) {
  // `area` could wrap round where `size_t` has 32 bits.
  if (static_cast<std::uint64_t>(block.columns) * static_cast<std::uint64_t>(block.rows) >
      limits::kMaxTiledLayerCells) {
    owner.fail(std::to_string(block.columns) + " x " + std::to_string(block.rows) +
               " cells are past the limit of " + std::to_string(limits::kMaxTiledLayerCells) +
               " for a layer");
  }
}

void for_each_chunk(const Node& layer, const formats::TiledMap& map, Allowance& cells, Warn warn,
                    FunctionRef<void(const Chunk&)> visit) {
  const Node* data = data_of(layer);
  const Node& holder = layer.kind == Node::Kind::kElement && data != nullptr ? *data : layer;
  const Packing packing = read_packing(holder);
  const std::vector<const Node*> chunks = holder.items("chunk", "chunks");
  const auto read = [&](const Node& owner, Cell usual_size) {
    if (const std::optional<Chunk> chunk = read_chunk(owner, packing, usual_size, cells, warn)) visit(*chunk);
  };
  if (chunks.empty() && !(map.infinite && (data == nullptr || is_empty(*data))))
    read(layer, {map.columns, map.rows});
  for (const Node* chunk : chunks) {
    const std::string label = "chunk " + in_quotes(chunk->text("x", "0") + ',' + chunk->text("y", "0"));
    within(chunk->line, label, [&] { read(*chunk, {}); });
  }
}

}  // namespace jostle::detail::tiled
