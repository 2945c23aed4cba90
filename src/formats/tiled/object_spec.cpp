#include "formats/tiled/object_spec.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/assets.hpp"
#include "formats/tiled/fault.hpp"

#include <utility>

namespace jostle::detail::tiled {
namespace {

void add_point(std::vector<Vec2>& points, Vec2 point) {
  if (points.size() == limits::kMaxTiledPoints) {
    throw Error("the points are past the limit of " + std::to_string(limits::kMaxTiledPoints) +
                " for one shape");
  }
  points.push_back(point);
}

/// "0,0 16,-8.5"
std::vector<Vec2> parse_points(const Node& shape) {
  const std::string all = shape.text("points");
  std::vector<Vec2> points;
  for (std::size_t start = all.find_first_not_of(kWhiteSpace); start != std::string::npos;) {
    const std::size_t end = all.find_first_of(kWhiteSpace, start);
    const std::string_view pair = std::string_view(all).substr(start, end - start);
    const std::size_t comma = pair.find(',');
    const std::optional<double> x = parse_coordinate(pair.substr(0, comma));
    const std::optional<double> y = parse_coordinate(pair.substr(comma + 1));
    if (comma == std::string_view::npos || !x || !y) {
      shape.fail("a point is " + in_quotes(pair) + ", but must be two numbers, such as 16,-8.5");
    }
    add_point(points, {*x, *y});
    start = all.find_first_not_of(kWhiteSpace, end);
  }
  return points;
}

std::vector<Vec2> read_points(const Node& object, const Node& shape) {
  std::vector<Vec2> points = parse_points(shape);
  for (const Node* point : object.items("", shape.name)) add_point(points, point->vector("x", "y"));
  if (points.empty()) points.emplace_back();  // The editor keeps it, as a shape with no size.
  return points;
}

void override_figure(const Node& node, Figure& figure) {
  const Vec2 size = node.vector("width", "height", figure.size);
  // To Tiled, a size with no area does not override a template's.
  if (node.text("template").empty() || (size.x > 0 && size.y > 0)) figure.size = size;
  for (const auto& [name, kind] : {std::pair{"ellipse", FigureKind::kEllipse},
                                   {"capsule", FigureKind::kCapsule},
                                   {"point", FigureKind::kPoint}}) {
    if (node.part(name) != nullptr || node.flag(name, false)) figure.kind = kind;
  }
  if (node.part("text") != nullptr) figure.kind = FigureKind::kText;
  for (const auto& [name, kind] :
       {std::pair{"polygon", FigureKind::kPolygon}, {"polyline", FigureKind::kPolyline}}) {
    if (const Node* shape = node.part(name)) figure = {kind, figure.size, read_points(node, *shape)};
  }
}

ObjectSpec start_from_template(const Node& node, Assets& assets) {
  const std::string source = node.text("template");
  if (source.empty()) return {};
  const ObjectSpec& base =
      *within(node.line, "template " + in_quotes(source), [&] { return &assets.object_template(source); });
  Allowance& result = assets.ledger().result;
  result.spend(base.name.size() + base.type.size() + base.figure.points.size() * sizeof(Vec2));
  ObjectSpec object{.name = base.name,
                    .type = base.type,
                    .figure = base.figure,
                    .degrees = base.degrees,
                    .visible = base.visible,
                    .tile = base.tile};
  object.properties.inherit(base.properties, result);
  return object;
}

ObjectSpec read_fields(const Node& node, const TilesetTable& tilesets, Assets& assets) {
  Allowance& result = assets.ledger().result;
  ObjectSpec object = start_from_template(node, assets);
  object.id = static_cast<std::uint32_t>(node.whole("id", 0, kMaxId, 0));
  object.name = node.text("name", object.name);
  object.type = class_of(node, object.type);
  object.position = node.vector("x", "y");
  object.degrees = node.number("rotation", object.degrees);
  object.visible = node.flag("visible", object.visible);
  override_figure(node, object.figure);
  const auto tile_id = static_cast<std::uint32_t>(node.whole("gid", 0, kMaxId, 0));
  if ((tile_id & ~kFlipBits) != 0) object.tile = tilesets.find(tile_id, node.line, assets.ledger());
  if (object.tile.tile != nullptr) {
    const auto either = [](double own, double usual) { return own != 0 ? own : usual; };
    const Vec2 usual = object.tile.tile->size;
    object.figure = {FigureKind::kTile,
                     {either(object.figure.size.x, usual.x), either(object.figure.size.y, usual.y)}};
  }
  PropertySet own = read_properties(node, assets.ledger());
  own.by_name.merge(object.properties.by_name);
  object.properties = std::move(own);
  result.spend(sizeof(ObjectSpec) + object.figure.points.size() * sizeof(Vec2));
  return object;
}

}  // namespace

ObjectSpec read_object(const Node& node, const TilesetTable& tilesets, Assets& assets) {
  return within(node.line, object_label(node), [&] { return read_fields(node, tilesets, assets); });
}

std::string object_label(const Node& node) {
  std::string label = "object";
  if (const std::optional<std::size_t> id = whole_number(node.text("id"))) label += ' ' + std::to_string(*id);
  if (const std::string name = node.text("name"); !name.empty()) label += ' ' + in_quotes(name);
  return label;
}

Affine placement_of(const ObjectSpec& object, const Affine& projection) {
  // Pictures and texts face the viewer. Shapes lie on the ground, and are turned after they are projected.
  const bool stands = object.figure.kind == FigureKind::kTile || object.figure.kind == FigureKind::kText;
  const Affine ground = stands ? Affine{} : Affine{projection.x, projection.y};
  return translation(projection(object.position)) * rotation(object.degrees) * ground;
}

}  // namespace jostle::detail::tiled
