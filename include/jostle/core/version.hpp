#pragma once

/// The release that these headers belong to. CMake and the Python package take their versions from here.
#define JOSTLE_VERSION_MAJOR 0
#define JOSTLE_VERSION_MINOR 2
#define JOSTLE_VERSION_PATCH 0

/// The version as a string literal: "MAJOR.MINOR.PATCH".
#define JOSTLE_VERSION JOSTLE_DETAIL_EXPAND(JOSTLE_VERSION_MAJOR, JOSTLE_VERSION_MINOR, JOSTLE_VERSION_PATCH)

#define JOSTLE_DETAIL_EXPAND(x, y, z) JOSTLE_DETAIL_SPELL(x, y, z)
#define JOSTLE_DETAIL_SPELL(x, y, z) #x "." #y "." #z
