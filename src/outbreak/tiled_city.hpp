#pragma once

#include <jostle/outbreak/city.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace jostle::outbreak {

/// A Tiled map as square cells the size of a tile's shorter side, which are solid wherever one of its solids
/// reaches. Throws `Error` if it is malformed or has no solids.
[[nodiscard]] LoadedCity read_tiled_city(const std::filesystem::path& path,
                                         const std::vector<std::string>& solid_layers);

}  // namespace jostle::outbreak
