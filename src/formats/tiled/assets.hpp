#pragma once

#include <jostle/core/function_ref.hpp>

#include "formats/tiled/ledger.hpp"
#include "formats/tiled/object_spec.hpp"
#include "formats/tiled/tileset.hpp"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace jostle::detail::tiled {

/// The files of one map. Each tileset and template is read once, and lives as long as this does.
class Assets {
 public:
  /// `options.read_file` supplies the files.
  Assets(const formats::TiledOptions& options, Ledger& ledger) : options_(options), ledger_(ledger) {}

  [[nodiscard]] Ledger& ledger() { return ledger_; }
  /// The map's, which stands in for a tile size that is missing.
  [[nodiscard]] Vec2 cell_size() const { return cell_size_; }
  void set_cell_size(Vec2 size) { cell_size_ = size; }

  /// Hands `read` the root of `file`, which holds a `kind`. Meanwhile paths are relative to `path`, and any
  /// failure becomes an `Error` that names the file.
  void open(const std::string& path, const formats::TextFile& file, std::string_view kind,
            FunctionRef<void(const Node&)> read);

  /// The tileset that `node` holds or names.
  const Tileset& tileset(const Node& node);
  const ObjectSpec& object_template(const std::string& source);

 private:
  [[nodiscard]] std::string resolve(const std::string& source) const;
  void load(const std::string& source, std::string_view kind, FunctionRef<void(const Node&)> read);

  const formats::TiledOptions& options_;
  Ledger& ledger_;
  Vec2 cell_size_;
  std::vector<std::string> open_paths_;
  std::deque<Tileset> embedded_;
  std::map<std::string, Tileset> tilesets_;
  std::map<std::string, ObjectSpec> templates_;
};

}  // namespace jostle::detail::tiled
