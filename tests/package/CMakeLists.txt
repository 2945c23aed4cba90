# A user's project. `./dev test --full` builds it against an installed Jostle.
cmake_minimum_required(VERSION 3.22)
project(user LANGUAGES CXX)

find_package(jostle 0.1 REQUIRED)

add_executable(user user.cpp)
target_link_libraries(user PRIVATE jostle::jostle)
