#pragma once

#include <jostle/core/function_ref.hpp>
#include <jostle/formats/text_file.hpp>

#include <nlohmann/json.hpp>

#include <cstddef>
#include <string>

namespace jostle::detail::geojson {

using Json = nlohmann::json;

/// Takes a value, and where in the text it starts.
using JsonVisitor = FunctionRef<void(const Json&, std::size_t offset)>;

/// Parses one JSON document, or several in a row. Each object in a document's list of features or geometries
/// goes to `visit_item` and is then forgotten, so that the tree is never whole. What is left of each document
/// goes to `visit_document`. Throws `Error` for bad JSON, or past a limit.
void parse_items(const formats::TextFile& file, JsonVisitor visit_item, JsonVisitor visit_document);

/// The member of that name, or null if `value` is no object or has none.
[[nodiscard]] const Json& member(const Json& value, const std::string& name);

/// "file:line: ", for a place in the text.
[[nodiscard]] std::string place_at(const formats::TextFile& file, std::size_t offset);

}  // namespace jostle::detail::geojson
