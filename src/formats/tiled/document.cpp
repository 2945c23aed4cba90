#include "formats/tiled/document.hpp"

#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/tiled/fault.hpp"

namespace jostle::detail::tiled {
namespace {

/// Early JSON files have no "type", and world files never had one.
std::string document_kind(const Node& root) {
  if (root.kind == Node::Kind::kElement) return root.name;
  if (root.value("type") != nullptr) return root.text("type");
  if (root.part("layers") != nullptr) return "map";
  if (root.part("maps") != nullptr || root.part("patterns") != nullptr) return "world";
  if (root.part("object") != nullptr) return "template";
  return root.value("tilewidth") != nullptr ? "tileset" : "";
}

}  // namespace

void check_nesting(std::size_t depth, std::size_t line) {
  if (depth > limits::kMaxTiledNesting) {
    throw Fault(line, "the nesting is past the limit of " + std::to_string(limits::kMaxTiledNesting));
  }
}

Node parse_document(std::string_view text, std::string_view kind, Ledger& ledger) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  ledger.text.spend(text.size());
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string wanted = "a Tiled " + std::string(kind);
  const std::size_t start = text.find_first_not_of(kWhiteSpace);
  if (start == std::string_view::npos) throw Error("the file is empty, so it is not " + wanted);
  if (text[start] != '<' && text[start] != '{' && text[start] != '/') {
    throw Error("this is not " + wanted + ", which is XML or JSON; it starts " +
                in_quotes(text.substr(start)));
  }
  Node root = text[start] == '<' ? parse_xml(text, ledger.values) : parse_json(text, ledger.values);
  const std::string found = document_kind(root);
  if (found != kind) {
    throw Error("this is not " + wanted + (found.empty() ? "" : ": it holds a " + in_quotes(found)));
  }
  return root;
}

}  // namespace jostle::detail::tiled
