cmake_minimum_required(VERSION 3.22)
project(Thumbnail C)

find_package(Metol 0.1 REQUIRED)
add_executable(thumbnail thumbnail.c)
target_link_libraries(thumbnail PRIVATE Metol::metol)
