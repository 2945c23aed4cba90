// Three of MinGW's functions give other bits than every other C library's. The linker finds these before
// them.

#if defined(__MINGW32__) && defined(__SSE2__)

#include <emmintrin.h>

#include <cerrno>
#include <cmath>

// MinGW's rounds twice, first to the x87 unit's 80 bits. Only unoptimised code calls it, but that includes
// the inline functions of Jostle's headers in a user's debug build.
extern "C" double sqrt(double value) {
  if (value < 0) errno = EDOM;
  const __m128d lanes = _mm_set_sd(value);
  return _mm_cvtsd_f64(_mm_sqrt_sd(lanes, lanes));
}

// MinGW's round and lround take the largest number under a half up to 1.
namespace {

double nearest_whole_number(double value) {
  const double whole = std::trunc(value);
  return std::abs(value - whole) >= 0.5 ? whole + std::copysign(1.0, value) : whole;
}

}  // namespace

extern "C" double round(double value) { return nearest_whole_number(value); }
extern "C" long lround(double value) { return static_cast<long>(nearest_whole_number(value)); }

#endif
