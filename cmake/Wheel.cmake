# Installs the extension module into a wheel, with the shared libraries that it needs in jostle/lib, and the
# licences of those and of what is compiled in, in jostle/licenses.

install(TARGETS jostle_python LIBRARY DESTINATION jostle)

get_filename_component(nanobind_folder ${nanobind_DIR} DIRECTORY)
install(CODE "
  include([[${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake]])
  set(licenses \"\${CMAKE_INSTALL_PREFIX}/jostle/licenses\")
  jostle_install_nanobind_licenses([[${nanobind_folder}]] \${licenses})
  jostle_install_license(fast-float [[${FastFloat_DIR}]] \${licenses})
  jostle_install_license(nlohmann-json [[${nlohmann_json_DIR}]] \${licenses})
  jostle_install_license(tomlplusplus [[${TOMLPLUSPLUS_HEADERS}/toml++/toml.h]] \${licenses})
")

# Elsewhere, a tool such as delocate or delvewheel must add them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

option(JOSTLE_WHEEL_LIBRARIES "Copy the shared libraries into the wheel; OFF leaves that to auditwheel" ON)
if(NOT JOSTLE_WHEEL_LIBRARIES)
  install(CODE [[jostle_install_library_licenses(MODULES $<TARGET_FILE:jostle_python> ${licenses})]])
  return()
endif()

set_target_properties(jostle_python PROPERTIES INSTALL_RPATH $ORIGIN/lib)
# An RPATH, unlike a RUNPATH, also finds the libraries that those need.
target_link_options(jostle_python PRIVATE LINKER:--disable-new-dtags)

install(CODE [[
  jostle_bundle_libraries(MODULES $<TARGET_FILE:jostle_python> ${CMAKE_INSTALL_PREFIX}/jostle/lib ${licenses})
]])
