#pragma once

#include <jostle/formats/text_file.hpp>

#include "outbreak/model.hpp"

#include <optional>
#include <vector>

namespace jostle::outbreak {

/// The agents of the scenario's table of `starts`, in its order. If it gives no states, the
/// scenario's zombies follow, at random places. Throws `Error`, naming the file and the
/// line, for a bad table or for someone who is off the map or overlaps a wall. Given `text`, it reads no
/// file.
[[nodiscard]] std::vector<Agent> read_starts(const Model& model, std::optional<formats::TextFile> text);

}  // namespace jostle::outbreak
