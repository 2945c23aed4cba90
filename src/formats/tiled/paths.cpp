#include "formats/tiled/paths.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include <algorithm>

namespace jostle::detail::tiled {

std::string path_beside(std::string_view file, std::string name) {
  if (name.size() > limits::kMaxTiledPathBytes) {
    throw Error("the path is past the limit of " + std::to_string(limits::kMaxTiledPathBytes) + " bytes");
  }
  std::replace(name.begin(), name.end(), '\\', '/');  // Some exporters write Windows's separator.
  const std::u8string path =
      (to_path(file).parent_path() / to_path(name)).lexically_normal().generic_u8string();
  return {path.begin(), path.end()};
}

}  // namespace jostle::detail::tiled
