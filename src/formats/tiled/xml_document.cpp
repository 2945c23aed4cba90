#include "formats/encoding.hpp"
#include "formats/strings.hpp"
#include "formats/tiled/document.hpp"
#include "formats/tiled/fault.hpp"

#include <pugixml.hpp>

#include <iterator>
#include <new>

namespace jostle::detail::tiled {
namespace {

/// No fewer than the elements and attributes. The parser has no limit of its own, so they are counted first.
std::size_t count_values(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '=' || (text[i] == '<' && text[i + 1] != '/')) ++count;
  }
  return count;
}

// The parser writes out any character reference, even one to half a surrogate pair, such as "&#xD800;".
Node convert(pugi::xml_node element, std::size_t depth, LineCounter& lines) {
  Node node{
      .kind = Node::Kind::kElement, .line = lines.line_at(element.offset_debug()), .name = element.name()};
  check_nesting(depth, node.line);
  node.children.reserve(
      static_cast<std::size_t>(std::distance(element.attributes_begin(), element.attributes_end())));
  for (const pugi::xml_attribute attribute : element.attributes()) {
    node.children.push_back(
        {.line = node.line, .name = attribute.name(), .content = with_valid_utf8(attribute.value())});
  }
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) {
      node.children.push_back(convert(child, depth + 1, lines));
    } else {
      node.content += with_valid_utf8(child.value());
    }
  }
  return node;
}

/// "layer "Ground": " if the parser stopped in a layer. It keeps what it had read until then.
std::string last_layer(pugi::xml_node node) {
  std::string label;
  for (; !node.empty(); node = node.last_child()) {
    const std::string_view tag = node.name();
    if (tag == "tileset") break;
    if (tag == "layer" || tag == "objectgroup")
      label = "in or after layer " + in_quotes(node.attribute("name").value()) + ": ";
  }
  return label;
}

}  // namespace

Node parse_xml(std::string_view text, Allowance& values) {
  values.spend(count_values(text));
  pugi::xml_document document;
  // The text is UTF-8 by now, whatever its declaration says.
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  LineCounter lines(text);
  if (result.status != pugi::status_ok) {
    const bool at_end = result.offset + 2 >= std::ssize(text);
    throw Fault(
        lines.line_at(result.offset),
        last_layer(document) + (at_end ? "the XML is cut off, or has an element that is not closed"
                                       : "the XML is malformed: " + lower_case(result.description())));
  }
  return convert(document.document_element(), 1, lines);
}

}  // namespace jostle::detail::tiled
