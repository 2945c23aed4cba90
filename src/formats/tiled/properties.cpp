#include "formats/tiled/properties.hpp"

#include "formats/number.hpp"
#include "formats/strings.hpp"
#include "formats/tiled/paths.hpp"

#include <utility>

namespace jostle::detail::tiled {
namespace {

using Value = TiledProperties::Value;

std::size_t bytes_of(const std::string& name, const Value& value) {
  constexpr std::size_t kEntryBytes = 128;
  const auto* text = std::get_if<std::string>(&value);
  return kEntryBytes + name.size() + (text != nullptr ? text->size() : 0);
}

/// Whether the value of a `file` property starts from the folder of the file that gave it. One with a scheme
/// or a drive, such as "https:" or "C:", does not, and one past the limit is no path.
bool is_relative_path(std::string_view text) {
  return !text.empty() && text.size() <= limits::kMaxTiledPathBytes && text.find(':') >= text.find('/');
}

/// Lists the values in one property.
class Flattener {
 public:
  Flattener(PropertySet::Values& into, Ledger& ledger) : into_(into), ledger_(ledger) {}

  /// Calls `visit(child, name)` for each property in `list`, or each member if it is a class.
  static void for_each_in(const Node& list, const auto& visit) {
    for (const Node& child : list.children) {
      if (list.kind == Node::Kind::kRecord) {  // A class's members, or any properties before Tiled 1.2.
        visit(child, child.name);
      } else if (child.kind == Node::Kind::kRecord || child.name == "property") {
        visit(child, child.text("name"));
      }
    }
  }

  /// `type` is for a list whose children do not give their own.
  void add(const Node& list, const Node& child, std::string_view type, const std::string& name) {
    list.kind == Node::Kind::kRecord ? add_bare(child, type, name) : add_typed(child, name);
  }

 private:
  void add_all(const Node& list, const std::string& prefix) {
    for_each_in(list, [&](const Node& child, const std::string& name) {
      add(list, child, "", joined(prefix, name));
    });
  }

  std::string joined(const std::string& prefix, const std::string& name) {
    ledger_.result.spend(prefix.size());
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

  /// `written` is an XML attribute or element, which only `type` explains, or a JSON value.
  Value to_value(const Node& written, std::string_view type, const std::string& name) {
    const std::string& text = written.content;
    const auto keep_as_text = [&](const char* requirement) {
      ledger_.warn(written.line, "property " + in_quotes(name) + " is kept as text: it is " +
                                     in_quotes(text) + ", but must be " + requirement);
      return text;
    };
    if (type == "bool" || written.kind == Node::Kind::kFlag) {
      if (const std::optional<bool> flag = text.empty() ? false : parse_flag(text)) return *flag;
      return keep_as_text("true or false");
    }
    if (type == "int" || type == "float" || type == "object" || written.kind == Node::Kind::kNumber) {
      if (const std::optional<double> number = text.empty() ? 0.0 : parse_finite_number(trimmed(text)))
        return *number;
      return keep_as_text("a number");
    }
    const bool is_elsewhere = ledger_.path_from_map.find('/') != std::string::npos;
    if (type == "file" && is_elsewhere && is_relative_path(text))
      return path_beside(ledger_.path_from_map, text);
    return text;
  }

  void store(const std::string& name, Value value) {
    ledger_.result.spend(bytes_of(name, value));
    into_.emplace_back(name, std::move(value));
  }

  PropertySet::Values& into_;
  Ledger& ledger_;
};

void add_properties(const Node& list, const Node* types, PropertySet& set, Ledger& ledger) {
  std::map<std::string_view, std::string_view> type_of;
  if (types != nullptr) {
    for (const Node& type : types->children) type_of[type.name] = type.content;
  }
  Flattener::for_each_in(list, [&](const Node& child, const std::string& name) {
    PropertySet::Values values;
    Flattener(values, ledger).add(list, child, types != nullptr ? type_of[name] : "", name);
    set.by_name[name] = std::move(values);
  });
}

}  // namespace

void PropertySet::inherit(const PropertySet& base, Allowance& result) {
  for (const auto& [name, values] : base.by_name) {
    if (values.empty()) result.spend(bytes_of(name, {}));
    for (const auto& [full_name, value] : values) result.spend(bytes_of(full_name, value));
    by_name.try_emplace(name, values);
  }
}

TiledProperties PropertySet::flattened() && {
  TiledProperties flat;
  for (auto& [name, values] : std::exchange(by_name, {})) {
    for (auto& [full_name, value] : values)
      flat.values.insert_or_assign(std::move(full_name), std::move(value));
  }
  return flat;
}

PropertySet read_property_list(const Node& list, const Node* types, Ledger& ledger) {
  PropertySet set;
  add_properties(list, types, set, ledger);
  return set;
}

PropertySet read_properties(const Node& owner, Ledger& ledger) {
  PropertySet set;
  const Node* types = owner.part("propertytypes");
  for (const Node& list : owner.children) {
    if (!list.is_value() && list.name == "properties") add_properties(list, types, set, ledger);
  }
  return set;
}

}  // namespace jostle::detail::tiled
