cmake_minimum_required(VERSION 3.22)
project(Metol VERSION 0.1.0 LANGUAGES C CXX)

option(METOL_WERROR "Treat compiler warnings as errors" OFF)
option(METOL_NATIVE "Build modules for this processor only, in half the time" OFF)
option(METOL_TESTS "Build the tests and their programs" ON)
option(METOL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Flags.cmake)
include(cmake/Modules.cmake)

# The build folder has the layout of an installation, and can be moved like one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(data)
add_subdirectory(src)
add_subdirectory(packaging)
if(METOL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
