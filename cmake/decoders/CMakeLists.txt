# A project of its own, which builds the RawSpeed and the LibRaw of darktable's source release as
# static libraries, each with its authors' build files. -DRELEASE names the unpacked release.
cmake_minimum_required(VERSION 3.22)
project(MetolDecoders LANGUAGES C CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Contraction would change some decoders' samples from one processor to another.
add_compile_options(-w -ffp-contract=off)

foreach(option BUILD_TESTING BUILD_BENCHMARKING BUILD_FUZZERS BUILD_TOOLS USE_XMLLINT
    RAWSPEED_ENABLE_DEBUG_INFO RAWSPEED_ENABLE_WERROR ENABLE_LCMS ENABLE_JASPER)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(BINARY_PACKAGE_BUILD ON CACHE BOOL "") # for any processor of this kind
add_subdirectory(${RELEASE}/src/external/rawspeed rawspeed EXCLUDE_FROM_ALL)

set(LIBRAW_PATH ${RELEASE}/src/external/LibRaw CACHE STRING "")
add_subdirectory(${RELEASE}/src/external/LibRaw-cmake libraw EXCLUDE_FROM_ALL)
