# The targets RawSpeed and LibRaw. Both libraries come from darktable's source release, so that they
# are the ones that darktable's edits were made with.
set(METOL_DARKTABLE_SOURCE "" CACHE PATH "darktable's source release, unpacked")
set(METOL_DECODER_CACHE ${PROJECT_BINARY_DIR} CACHE PATH "Where RawSpeed and LibRaw are built")
option(METOL_SYSTEM_LIBRAW "Use the system's LibRaw, of version 0.22 or later" OFF)

function(metol_use_system_libraw least)
  pkg_check_modules(SystemLibRaw REQUIRED IMPORTED_TARGET libraw_r>=${least})
  add_library(LibRaw INTERFACE)
  target_link_libraries(LibRaw INTERFACE PkgConfig::SystemLibRaw)
endfunction()

if(NOT METOL_DARKTABLE_SOURCE)
  message(WARNING "METOL_DARKTABLE_SOURCE is not set, so this build has neither RawSpeed nor "
    "darktable's camera tables. It opens DNG files, and CR3 if the system's LibRaw is 0.22 or "
    "later, and refuses all other raws. docs/install.md says how to get the source.")
  metol_use_system_libraw(0.20)
  return()
endif()

set(external ${METOL_DARKTABLE_SOURCE}/src/external)
if(NOT EXISTS ${external}/rawspeed/CMakeLists.txt OR NOT EXISTS ${METOL_DARKTABLE_SOURCE}/src/version_gen.c)
  message(FATAL_ERROR "${METOL_DARKTABLE_SOURCE} is not a source release of darktable")
endif()
file(STRINGS ${METOL_DARKTABLE_SOURCE}/src/version_gen.c darktable_version REGEX package_version)
string(REGEX MATCH "[0-9]+(\\.[0-9]+)+" darktable_version "${darktable_version}")
set(built ${METOL_DECODER_CACHE}/decoders-${darktable_version})
string(APPEND built -${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
pkg_check_modules(DecoderLibraries REQUIRED IMPORTED_TARGET pugixml libjpeg zlib)

function(metol_build_library name target)
  set(archive ${built}/lib/lib${target}.a)
  add_custom_target(build-${name} DEPENDS ${archive})
  add_custom_command(OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -DRELEASE=${METOL_DARKTABLE_SOURCE} -DFOLDER=${built} -DTARGET=${target}
      -DGENERATOR=${CMAKE_GENERATOR} -DCC=${CMAKE_C_COMPILER} -DCXX=${CMAKE_CXX_COMPILER}
      -P ${PROJECT_SOURCE_DIR}/cmake/decoders/Build.cmake
    COMMENT "Building ${name}, which takes some minutes the first time" VERBATIM)
  add_library(${name} INTERFACE)
  add_dependencies(${name} build-${name})
  target_include_directories(${name} SYSTEM INTERFACE ${ARGN})
  target_link_libraries(${name} INTERFACE ${archive} PkgConfig::DecoderLibraries)
endfunction()

metol_build_library(RawSpeed rawspeed
  ${external}/rawspeed/src/librawspeed ${external}/rawspeed/src/external ${built}/rawspeed/src)
if(METOL_SYSTEM_LIBRAW)
  metol_use_system_libraw(0.22)
else()
  metol_build_library(LibRaw raw_r ${external}/LibRaw/libraw)
endif()
