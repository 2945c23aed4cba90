# A user's project. `./dev test --packages` copies it out of the checkout, with the examples that it names.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

if(GIT_URL)
  include(subproject.cmake)
else()
  find_package(jostle ${WANTED_VERSION} REQUIRED COMPONENTS ${COMPONENTS} OPTIONAL_COMPONENTS ${OPTIONAL})
endif()

function(add_program name library)
  if(TARGET ${library})
    add_executable(${name} ${name}.cpp)
    target_link_libraries(${name} PRIVATE ${library})
  endif()
endfunction()

add_program(first jostle::jostle)
add_program(bits jostle::jostle)
add_program(platformer jostle::formats)
add_program(study jostle::outbreak)
install(TARGETS first)
