#pragma once

#include <stdexcept>

namespace jostle {

/// Thrown for bad input, in release builds too. The message names the argument and its value, and the
/// object that threw is unchanged. Later releases may throw classes derived from it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace jostle
