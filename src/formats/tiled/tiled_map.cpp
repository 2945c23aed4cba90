#include <jostle/formats/tiled_map.hpp>

#include <jostle/core/error.hpp>

#include "formats/strings.hpp"

#include <array>

namespace jostle::formats {
namespace {

template <class Type>
Type value_or(const TiledProperties& properties, std::string_view name, Type fallback) {
  constexpr std::array kTypes{"true or false", "a number", "text"};
  const auto found = properties.values.find(name);
  if (found == properties.values.end()) return fallback;
  if (const Type* value = std::get_if<Type>(&found->second)) return *value;
  throw Error("property " + detail::in_quotes(name) + " is " + kTypes[found->second.index()] +
              ", but must be " + kTypes[TiledProperties::Value(fallback).index()]);
}

}  // namespace

bool TiledProperties::flag(std::string_view name, bool fallback) const {
  return value_or(*this, name, fallback);
}

double TiledProperties::number(std::string_view name, double fallback) const {
  return value_or(*this, name, fallback);
}

std::string TiledProperties::text(std::string_view name, std::string_view fallback) const {
  return value_or(*this, name, std::string(fallback));
}

const TiledObject& TiledMap::object(std::string_view name) const {
  for (const auto field : {&TiledObject::name, &TiledObject::type}) {
    for (const TiledObject& candidate : objects) {
      if (candidate.*field == name) return candidate;
    }
  }
  throw Error("the map has no object whose name or class is " + detail::in_quotes(name));
}

const TiledObject* TiledMap::find_object(std::uint64_t id) const {
  if (id == 0) return nullptr;  // The tag of tiles, and the id of objects in very old files.
  for (const TiledObject& candidate : objects) {
    if (candidate.id == id) return &candidate;
  }
  return nullptr;
}

}  // namespace jostle::formats
