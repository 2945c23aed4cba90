// What Highway's headers need from its library. WebAssembly has one instruction set, so there is nothing to
// choose.

#include <hwy/base.h>
#include <hwy/targets.h>

#include <cstdint>

namespace hwy {

std::int64_t SupportedTargets() { return HWY_STATIC_TARGET; }

void SetSupportedTargetsForTest(std::int64_t /*targets*/) {}

void Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) { __builtin_trap(); }

}  // namespace hwy
