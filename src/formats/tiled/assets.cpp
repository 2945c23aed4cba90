#include "formats/tiled/assets.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/document.hpp"
#include "formats/tiled/fault.hpp"
#include "formats/tiled/paths.hpp"

#include <algorithm>
#include <utility>

namespace jostle::detail::tiled {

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

std::string Assets::resolve(const std::string& source) const {
  return path_beside(open_paths_.back(), source);
}

void Assets::load(const std::string& source, std::string_view kind, FunctionRef<void(const Node&)> read) {
  const std::string path = resolve(source);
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
  std::string outer = std::exchange(ledger_.path_from_map, path_beside(ledger_.path_from_map, source));
  open(path, options_.read_file(to_path(path)), kind, read);
  ledger_.path_from_map = std::move(outer);
}

const Tileset& Assets::tileset(const Node& node) {
  const std::string source = node.text("source");
  if (source.empty()) {
    ledger_.result.spend(sizeof(Tileset));
    return embedded_.emplace_back(read_tileset(node, *this));
  }
  const std::string path = resolve(source);
  if (!tilesets_.contains(path)) {
    load(source, "tileset", [&](const Node& root) { tilesets_.emplace(path, read_tileset(root, *this)); });
  }
  return tilesets_.at(path);
}

const ObjectSpec& Assets::object_template(const std::string& source) {
  const std::string path = resolve(source);
  if (!templates_.contains(path)) {
    load(source, "template", [&](const Node& root) {
      const Node* object = root.part("object");
      if (object == nullptr) root.fail("the template has no object");
      templates_.emplace(path, read_object(*object, TilesetTable(root, *this), *this));
    });
  }
  return templates_.at(path);
}

}  // namespace jostle::detail::tiled
