# A user's project in C alone.
cmake_minimum_required(VERSION 3.22)
project(user C)

find_package(jostle REQUIRED COMPONENTS c)
foreach(name first manual)
  add_executable(${name} ${name}.c)
  target_compile_options(${name} PRIVATE -std=c99 -Wall -Wextra -Werror -pedantic-errors)
  target_link_libraries(${name} PRIVATE jostle::c)
endforeach()
