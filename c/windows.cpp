// Keeps jostle_c.dll loaded until the process ends. It holds the code of its worker threads, which outlive
// the worlds that started them, and would crash if FreeLibrary took that away.

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace {

[[maybe_unused]] const bool kIsPinned = [] {
  static constexpr wchar_t kInsideTheModule = 0;
  HMODULE self = nullptr;
  return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                            &kInsideTheModule, &self) != 0;
}();

}  // namespace

#endif
