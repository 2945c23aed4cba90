#pragma once

#include <jostle/core/error.hpp>

#include <cstddef>
#include <stdexcept>
#include <string>

// An error's message grows on its way out: the cause, then the object, the layer, and the file and line.

namespace jostle::detail::tiled {

/// An error that does not know its file yet.
struct Fault : std::runtime_error {
  Fault(std::size_t at_line, const std::string& cause) : std::runtime_error(cause), line(at_line) {}

  std::size_t line;
};

/// Runs `work`, and puts `label` before the cause of its failure. An `Error` is blamed on `line`.
template <class Work>
auto within(std::size_t line, const std::string& label, const Work& work) {
  try {
    return work();
  } catch (const Fault& fault) {
    throw Fault(fault.line, label + ": " + fault.what());
  } catch (const Error& error) {
    throw Fault(line, label + ": " + error.what());
  }
}

}  // namespace jostle::detail::tiled
