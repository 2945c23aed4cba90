#include "formats/geojson/chooser.hpp"

#include "formats/strings.hpp"

namespace jostle::detail::geojson {

Chooser::Chooser(std::string_view spelling) : key_(trimmed(spelling.substr(0, spelling.find('=')))) {
  if (spelling.find('=') == std::string_view::npos) return;
  const std::string& value = value_.emplace(trimmed(spelling.substr(spelling.find('=') + 1)));
  if (const Json parsed = Json::parse(value, nullptr, /*allow_exceptions=*/false); parsed.is_number())
    number_ = parsed.get<double>();
}

bool Chooser::chooses(const Json& properties) const {
  const Json& own = member(properties, key_);
  // Some converters of OpenStreetMap's data keep its tags one level down.
  const Json& found = own.is_null() ? member(member(properties, "tags"), key_) : own;
  if (found.is_string()) {
    const auto& text = found.get_ref<const std::string&>();
    return value_ ? text == *value_ : !text.empty() && text != "no";
  }
  if (found.is_boolean()) return value_ ? found.dump() == *value_ : found.get<bool>();
  if (!value_) return !found.is_null();
  return found.is_number() && number_ == found.get<double>();
}

}  // namespace jostle::detail::geojson
