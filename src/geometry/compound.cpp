#include <jostle/geometry/shape.hpp>

#include "core/check.hpp"
#include "core/turned.hpp"
#include "geometry/hull.hpp"

namespace jostle {

using namespace detail;

Compound::Compound(const std::vector<CompoundPart>& parts) {
  if (parts.empty()) reject("compound", "empty", "have at least one part");
  std::vector<CompoundPart> flat;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto& [shape, pose] = parts[i];
    check_vector({"the position of the compound's parts", i}, pose.position);
    check_number({"the angle of the compound's parts", i}, pose.angle);
    if (const auto* inner = shape.as<Compound>()) {
      for (const CompoundPart& part : inner->parts()) {
        flat.push_back({part.shape,
                        {pose.position + turned(part.pose.position, turn_of(pose.angle)),
                         pose.angle + part.pose.angle}});
        check_vector({"the position of the compound's parts", i}, flat.back().pose.position);
        check_number({"the angle of the compound's parts", i}, flat.back().pose.angle);
      }
    } else {
      flat.push_back(parts[i]);
    }
    check_count("the number of the compound's parts", flat.size(), limits::kMaxCompoundParts);
  }
  parts_ = std::make_shared<const std::vector<CompoundPart>>(std::move(flat));
}

bool Compound::operator==(const Compound& other) const {
  return parts_ == other.parts_ || *parts_ == *other.parts_;
}

}  // namespace jostle
