#pragma once

#include <cstddef>

/// Input past one of these limits throws `Error`.
namespace jostle::limits {

/// The largest magnitude of a coordinate, size, velocity component, acceleration or angle.
inline constexpr double kMaxCoordinate = 1e15;
/// The least mass of a body.
inline constexpr double kMinMass = 1e-15;
/// The greatest mass of a body.
inline constexpr double kMaxMass = 1e15;
/// The least moment of inertia that you can set.
inline constexpr double kMinInertia = 1e-30;
/// The greatest moment of inertia that you can set.
inline constexpr double kMaxInertia = 1e30;
/// The shortest duration of a step.
inline constexpr double kMinStep = 1e-9;
/// The longest duration of a step.
inline constexpr double kMaxStep = 1e9;
/// Bodies in a world, items in an index, and shapes given to `find_pairs`.
inline constexpr std::size_t kMaxItems = std::size_t{1} << 28;
/// Corners of a `ConvexPolygon`.
inline constexpr std::size_t kMaxPolygonPoints = 64;
/// Parts of a `Compound`, and points given to `Compound::from_outline`.
inline constexpr std::size_t kMaxCompoundParts = 1024;
/// Different materials among the tiles of one grid.
inline constexpr std::size_t kMaxTileMaterials = 255;
/// Cells in a tile grid.
inline constexpr std::size_t kMaxTiles = std::size_t{1} << 28;
/// Pairs that `find_pairs` returns. `for_each_pair` and `count_pairs` have no limit.
inline constexpr std::size_t kMaxPairs = std::size_t{1} << 28;
/// Pairs of neighbouring bodies in one step. Each body raises this limit by `kMaxStepPairsPerBody`.
inline constexpr std::size_t kMaxStepPairs = std::size_t{1} << 22;
/// What each body adds to `kMaxStepPairs`.
inline constexpr std::size_t kMaxStepPairsPerBody = 32;
/// The points, areas and bodies of one `Goal`.
inline constexpr std::size_t kMaxGoalTargets = std::size_t{1} << 24;
/// The places that one search for a route may visit. Each place is about eight bodies wide. A search
/// that reaches this limit does not throw. It stops, and the goal counts as unreachable.
inline constexpr std::size_t kMaxRouteNodes = std::size_t{1} << 20;
/// The `max_depth` of a `Quadtree`.
inline constexpr int kMaxQuadtreeDepth = 64;
/// The number of threads that you can ask for.
inline constexpr int kMaxThreads = 1024;

/// The size of a table, or of a Moving AI or PNG map.
inline constexpr std::size_t kMaxFileBytes = std::size_t{1} << 31;
/// Columns in a table.
inline constexpr std::size_t kMaxTableColumns = std::size_t{1} << 16;
/// One row of a table that is read in pieces.
inline constexpr std::size_t kMaxStreamedRowBytes = std::size_t{1} << 20;
/// Meetings that are going on at one time.
inline constexpr std::size_t kMaxOpenMeetings = std::size_t{1} << 24;

/// The text of a Tiled map, its tilesets and its templates together.
inline constexpr std::size_t kMaxTiledTextBytes = std::size_t{1} << 27;
/// The XML elements and attributes, or JSON values, in a Tiled map's text. A list of tile ids counts as one.
inline constexpr std::size_t kMaxTiledValues = std::size_t{1} << 21;
/// How deeply a Tiled map may nest its elements, and its references to other files.
inline constexpr std::size_t kMaxTiledNesting = 128;
/// The cells of one layer or chunk, which take four bytes each when decompressed. All the layers together may
/// have `kMaxTiles` cells.
inline constexpr std::size_t kMaxTiledLayerCells = std::size_t{1} << 26;
/// A column or row number, or the size of a tile in pixels.
inline constexpr int kMaxTiledSide = 1'000'000'000;
/// The points of one polygon or polyline.
inline constexpr std::size_t kMaxTiledPoints = std::size_t{1} << 14;
/// The path of a tileset or template.
inline constexpr std::size_t kMaxTiledPathBytes = 4096;
/// The memory taken by the grids, shapes, objects and properties of a loaded Tiled map.
inline constexpr std::size_t kMaxTiledResultBytes = std::size_t{1} << 28;

/// The size of a GeoJSON file.
inline constexpr std::size_t kMaxTownBytes = std::size_t{1} << 30;
/// The JSON values in one feature of a GeoJSON file.
inline constexpr std::size_t kMaxTownFeatureValues = std::size_t{1} << 22;
/// How deeply a GeoJSON file may nest its values.
inline constexpr std::size_t kMaxTownNesting = 64;
/// The points of all the walls of a town.
inline constexpr std::size_t kMaxTownPoints = std::size_t{1} << 24;
/// The width and the height of a town, in metres.
inline constexpr double kMaxTownSpan = 1e6;
/// Tests of one polygon edge against another, made to repair a town's polygons or to measure their area.
inline constexpr std::size_t kMaxTownEffort = std::size_t{1} << 30;

/// The size of a scenario's text.
inline constexpr std::size_t kMaxScenarioBytes = std::size_t{1} << 22;
/// One line of a scenario.
inline constexpr std::size_t kMaxScenarioLineBytes = 4096;
/// A setting whose value is text.
inline constexpr std::size_t kMaxSettingBytes = 600;
/// How deeply a scenario may nest its lists.
inline constexpr std::size_t kMaxScenarioNesting = 256;
/// Zombies in one drop.
inline constexpr std::size_t kMaxDrop = 10'000;
/// The exits of a scenario.
inline constexpr std::size_t kMaxExits = 1024;
/// The fewest cells along a side of a generated city or fort.
inline constexpr int kMinGeneratedSide = 40;

/// The combinations of settings in `jostle sweep`.
inline constexpr std::size_t kMaxSweepCombinations = 10'000;
/// The runs in `jostle sweep`.
inline constexpr std::size_t kMaxSweepRuns = 1'000'000;
/// How many times over a map's shapes may cover the picture of `jostle map --plot`.
inline constexpr int kMaxPictureOverdraw = 200;

}  // namespace jostle::limits
