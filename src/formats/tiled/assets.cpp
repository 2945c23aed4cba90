#include "formats/tiled/assets.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/document.hpp"
#include "formats/tiled/fault.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace jostle::detail::tiled {
namespace {

// Paths are kept as UTF-8, as the files have them.
std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace

void Assets::open(const std::string& path, const formats::TextFile& file, std::string_view kind,
                  FunctionRef<void(const Node&)> read) {
  open_paths_.push_back(path);
  std::string outer = std::exchange(ledger_.file, file.name);
  try {
    read(parse_document(file.text, kind, ledger_));
  } catch (const Fault& fault) {
    reject_line(file, fault.line, fault.what());
  } catch (const Error& error) {
    throw Error(file.name + ": " + error.what());
  }
  ledger_.file = std::move(outer);
  open_paths_.pop_back();
}

std::string Assets::resolve(std::string source) const {
  if (source.size() > limits::kMaxTiledPathBytes) {
    throw Error("the path is past the limit of " + std::to_string(limits::kMaxTiledPathBytes) + " bytes");
  }
  std::replace(source.begin(), source.end(), '\\', '/');  // Some exporters write Windows's separator.
  const std::u8string path =
      (to_path(open_paths_.back()).parent_path() / to_path(source)).lexically_normal().generic_u8string();
  return {path.begin(), path.end()};
}

void Assets::load(const std::string& path, std::string_view kind, FunctionRef<void(const Node&)> read) {
  if (std::find(open_paths_.begin(), open_paths_.end(), path) != open_paths_.end()) {
    throw Error(path + " includes itself");
  }
  if (open_paths_.size() >= limits::kMaxTiledNesting) {
    throw Error("files name each other past the limit of " + std::to_string(limits::kMaxTiledNesting) +
                " deep");
  }
  if (!options_.read_file) {
    throw Error("a map in memory cannot open " + path + "; embed it in the map, or supply read_file");
  }
  open(path, options_.read_file(to_path(path)), kind, read);
}

const Tileset& Assets::tileset(const Node& node) {
  const std::string source = node.text("source");
  if (source.empty()) {
    ledger_.result.spend(sizeof(Tileset));
    return embedded_.emplace_back(read_tileset(node, *this));
  }
  const std::string path = resolve(source);
  if (!tilesets_.contains(path)) {
    load(path, "tileset", [&](const Node& root) { tilesets_.emplace(path, read_tileset(root, *this)); });
  }
  return tilesets_.at(path);
}

const ObjectSpec& Assets::object_template(const std::string& source) {
  const std::string path = resolve(source);
  if (!templates_.contains(path)) {
    load(path, "template", [&](const Node& root) {
      const Node* object = root.part("object");
      if (object == nullptr) root.fail("the template has no object");
      templates_.emplace(path, read_object(*object, TilesetTable(root, *this), *this));
    });
  }
  return templates_.at(path);
}

}  // namespace jostle::detail::tiled
