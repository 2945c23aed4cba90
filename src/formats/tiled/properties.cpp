#include "formats/tiled/properties.hpp"

#include "formats/number.hpp"
#include "formats/strings.hpp"

#include <utility>

namespace jostle::detail::tiled {
namespace {

using Value = TiledProperties::Value;

std::size_t bytes_of(const std::string& name, const Value& value) {
  constexpr std::size_t kEntryBytes = 128;
  const auto* text = std::get_if<std::string>(&value);
  return kEntryBytes + name.size() + (text != nullptr ? text->size() : 0);
}

/// `written` is an XML attribute or element, which only `type` explains, or a JSON value.
Value to_value(const Node& written, std::string_view type, const std::string& name) {
  const std::string& text = written.content;
  const auto reject = [&](const char* requirement) {
    written.fail("property " + in_quotes(name) + " is " + in_quotes(text) + ", but must be " + requirement);
  };
  if (type == "bool" || written.kind == Node::Kind::kFlag) {
    const std::optional<bool> flag = text.empty() ? false : parse_flag(text);
    if (!flag) reject("true or false");
    return *flag;
  }
  if (type == "int" || type == "float" || type == "object" || written.kind == Node::Kind::kNumber) {
    const std::optional<double> number = text.empty() ? 0.0 : parse_finite_number(trimmed(text));
    if (!number) reject("a number");
    return *number;
  }
  return text;
}

class Flattener {
 public:
  Flattener(TiledProperties& into, Allowance& result) : into_(into), result_(result) {}

  void add_all(const Node& list, const std::string& prefix) {
    for (const Node& child : list.children) {
      if (list.kind == Node::Kind::kRecord) {  // A class's members, or any properties before Tiled 1.2.
        add_bare(child, "", joined(prefix, child.name));
      } else if (child.kind == Node::Kind::kRecord || child.name == "property") {
        add_typed(child, joined(prefix, child.text("name")));
      }
    }
  }

 private:
  std::string joined(const std::string& prefix, const std::string& name) {
    result_.spend(prefix.size());
    return prefix.empty() ? name : prefix + '.' + name;
  }

  /// A property or an item: a type and a value.
  void add_typed(const Node& node, const std::string& name) {
    const std::string type = node.text("type");
    if (const Node* value = node.value("value")) return add_bare(*value, type, name);
    if (node.kind != Node::Kind::kElement) {
      if (const Node* nested = node.part("value")) add_bare(*nested, type, name);
    } else if (type == "list") {
      std::size_t index = 0;
      for (const Node* item : node.items("item", "")) add_typed(*item, joined(name, std::to_string(index++)));
    } else if (type != "class") {
      store(name, to_value(node, type, name));  // Text of several lines is inside the element.
    } else if (const Node* members = node.part("properties")) {
      add_all(*members, name);
    }
  }

  void add_bare(const Node& value, std::string_view type, const std::string& name) {
    if (value.is_value()) return store(name, to_value(value, type, name));
    if (value.kind == Node::Kind::kRecord) return add_all(value, name);
    std::size_t index = 0;
    for (const Node& item : value.children) {
      const std::string item_name = joined(name, std::to_string(index++));
      item.kind == Node::Kind::kRecord ? add_typed(item, item_name) : add_bare(item, "", item_name);
    }
  }

  void store(const std::string& name, Value value) {
    result_.spend(bytes_of(name, value));
    into_.values.insert_or_assign(name, std::move(value));
  }

  TiledProperties& into_;
  Allowance& result_;
};

}  // namespace

TiledProperties read_property_list(const Node& list, Allowance& result) {
  TiledProperties properties;
  Flattener(properties, result).add_all(list, "");
  return properties;
}

TiledProperties read_properties(const Node& owner, Allowance& result) {
  const Node* list = owner.part("properties");
  return list != nullptr ? read_property_list(*list, result) : TiledProperties{};
}

void inherit(TiledProperties& own, const TiledProperties& base, Allowance& result) {
  for (const auto& [name, value] : base.values) {
    result.spend(bytes_of(name, value));
    own.values.try_emplace(name, value);
  }
}

}  // namespace jostle::detail::tiled
