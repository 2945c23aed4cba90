#include "formats/geojson/json_items.hpp"
#include "formats/geojson/walls.hpp"

namespace jostle::detail::geojson {

std::string Source::label(const formats::TextFile& file) const {
  return place_at(file, offset) + "feature " + std::to_string(number) + ": ";
}

void Flaws::note(Flaw flaw, const Source& source) {
  Tally& tally = tallies_[static_cast<std::size_t>(flaw)];
  if (tally.last_number == source.number) return;
  if (tally.features++ == 0) tally.first = source;
  tally.last_number = source.number;
}

std::vector<std::string> Flaws::warnings(const formats::TextFile& file) const {
  constexpr std::array<const char*, static_cast<std::size_t>(Flaw::kCount)> kTexts{
      "it has no geometry, and is skipped",
      "a point, or a building's open line, makes no wall and is skipped",
      "a ring does not end where it starts, and is closed",
      "a ring with no area, or a line with no length, is skipped",
      "a ring crosses itself or another, and is repaired",
      "a hole lies outside its polygon, and is made solid",
      "a ring crosses itself beyond repair, and is skipped"};
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < tallies_.size(); ++i) {
    const Tally& tally = tallies_[i];
    if (tally.features == 0) continue;
    lines.push_back(tally.first.label(file) + kTexts[i]);
    if (tally.features > 1) lines.back() += " (likewise in " + std::to_string(tally.features - 1) + " more)";
  }
  return lines;
}

}  // namespace jostle::detail::geojson
