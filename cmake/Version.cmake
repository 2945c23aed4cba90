# Sets `variable` to the version in the public header.
function(jostle_read_version variable)
  set(header ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include/jostle/core/version.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} parts REGEX "^#define JOSTLE_VERSION_(MAJOR|MINOR|PATCH) ")
  list(TRANSFORM parts REPLACE "[^0-9]" "")
  list(JOIN parts . version)
  set(${variable} ${version} PARENT_SCOPE)
endfunction()
