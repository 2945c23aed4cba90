# Copies shared libraries into a wheel or an archive. It runs at install time.
include(${CMAKE_CURRENT_LIST_DIR}/Licenses.cmake)

# Sets `variable` to the libraries that `binary` needs. `kind` is EXECUTABLES or MODULES.
function(jostle_needed_libraries variable kind binary)
  # Every system has the C and C++ runtimes.
  file(GET_RUNTIME_DEPENDENCIES ${kind} ${binary} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.")
  list(FILTER libraries EXCLUDE REGEX "/libjostle[^/]*$")
  set(${variable} ${libraries} PARENT_SCOPE)
endfunction()

# Copies the licences of what `binary` needs to `licenses`.
function(jostle_install_library_licenses kind binary licenses)
  jostle_needed_libraries(libraries ${kind} ${binary})
  foreach(library IN LISTS libraries)
    get_filename_component(name ${library} NAME)
    jostle_install_license(${name} ${library} ${licenses})
  endforeach()
endfunction()

# The same, and copies the libraries to `folder`.
function(jostle_bundle_libraries kind binary folder licenses)
  jostle_install_library_licenses(${kind} ${binary} ${licenses})
  jostle_needed_libraries(libraries ${kind} ${binary})
  foreach(library IN LISTS libraries)
    # A wheel cannot hold links, so each file takes its link's name.
    get_filename_component(name ${library} NAME)
    get_filename_component(file ${library} REALPATH)
    file(INSTALL ${file} DESTINATION ${folder} RENAME ${name})
  endforeach()
endfunction()
