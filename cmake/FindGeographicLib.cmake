# Gives the target GeographicLib::GeographicLib. Debian ships the library without its CMake package.

# With MSVC the library's name depends on how it was built, which its own package knows.
if(MSVC)
  find_package(GeographicLib CONFIG QUIET)
  if(TARGET GeographicLib::GeographicLib)
    return()
  endif()
endif()

find_path(GeographicLib_INCLUDE_DIR GeographicLib/TransverseMercator.hpp)
# Before version 2 it had the shorter name.
find_library(GeographicLib_LIBRARY NAMES GeographicLib Geographic)
mark_as_advanced(GeographicLib_INCLUDE_DIR GeographicLib_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GeographicLib REQUIRED_VARS GeographicLib_LIBRARY GeographicLib_INCLUDE_DIR)

if(GeographicLib_FOUND AND NOT TARGET GeographicLib::GeographicLib)
  add_library(GeographicLib::GeographicLib UNKNOWN IMPORTED)
  set_target_properties(GeographicLib::GeographicLib PROPERTIES IMPORTED_LOCATION ${GeographicLib_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${GeographicLib_INCLUDE_DIR})
endif()
