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
  for (skip_space(); !text.empty() && ids.size() <= count; skip_space()) {
    std::uint32_t id = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, id);
    if (error != std::errc{} || (rest != end && *rest != ',' && static_cast<unsigned char>(*rest) > ' ')) {
      reject_id(text.substr(0, text.find_first_of(",\n")), ids.size());
    }
    ids.push_back(id);
    text = {rest, end};
    skip_space();
    if (text.starts_with(',')) text.remove_prefix(1);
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

Chunk read_chunk(const Node& owner, Packing packing, Cell usual_size, Allowance& cells) {
  const auto whole = [&](const char* key, std::int64_t least, int fallback) {
    return static_cast<int>(owner.whole(key, least, limits::kMaxTiledSide, fallback));
  };
  const Block block{{whole("x", -limits::kMaxTiledSide, 0), whole("y", -limits::kMaxTiledSide, 0)},
                    whole("width", 0, usual_size.column),
                    whole("height", 0, usual_size.row)};
  check_area(owner, block);
  cells.spend(block.area());
  const Node* data = data_of(owner);
  if (data == nullptr) owner.fail("the data is missing");
  Chunk chunk{block, read_ids(*data, packing, block.area())};
  const std::string size = std::to_string(block.columns) + " x " + std::to_string(block.rows) + " cells";
  if (chunk.ids.size() > block.area()) data->fail("the data holds more than its " + size);
  if (chunk.ids.size() < block.area()) {
    data->fail("the data is cut off after " + std::to_string(chunk.ids.size()) + " of its " + size);
  }
  return chunk;
}

bool is_empty(const Node* data) {
  return data == nullptr || (data->content.empty() && data->ids.empty() && data->part("tile") == nullptr);
}

}  // namespace

void check_area(const Node& owner, const Block& block) {
  if (block.area() > limits::kMaxTiledLayerCells) {
    owner.fail(std::to_string(block.columns) + " x " + std::to_string(block.rows) +
               " cells are past the limit of " + std::to_string(limits::kMaxTiledLayerCells) +
               " for a layer");
  }
}

void for_each_chunk(const Node& layer, const formats::TiledMap& map, Allowance& cells,
                    FunctionRef<void(const Chunk&)> visit) {
  const Node* data = data_of(layer);
  const Node& holder = layer.kind == Node::Kind::kElement && data != nullptr ? *data : layer;
  const Packing packing = read_packing(holder);
  const std::vector<const Node*> chunks = holder.items("chunk", "chunks");
  if (chunks.empty() && !(map.infinite && is_empty(data))) {
    visit(read_chunk(layer, packing, {map.columns, map.rows}, cells));
  }
  for (const Node* chunk : chunks) {
    const std::string label = "chunk " + in_quotes(chunk->text("x", "0") + ',' + chunk->text("y", "0"));
    within(chunk->line, label, [&] { visit(read_chunk(*chunk, packing, {}, cells)); });
  }
}

}  // namespace jostle::detail::tiled
