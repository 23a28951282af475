# Each module is built once for every vector width, and the loader picks the widest that runs.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT METOL_SANITIZE)
  set(METOL_VECTORS generic avx2 avx512 CACHE STRING "The vector widths to build modules for")
else()
  set(METOL_VECTORS generic CACHE STRING "The vector widths to build modules for")
endif()
# METOL_NATIVE builds only the widest that this machine runs, and scalar code to compare it with.
if(METOL_NATIVE AND avx2 IN_LIST METOL_VECTORS)
  include(CheckSourceRuns)
  check_source_runs(C "int main(void) { return !__builtin_cpu_supports(\"avx2\"); }" RUNS_AVX2)
  check_source_runs(C "int main(void) { return !__builtin_cpu_supports(\"avx512vl\"); }" RUNS_AVX512)
  set(METOL_VECTORS generic)
  if(RUNS_AVX512)
    list(APPEND METOL_VECTORS avx512)
  elseif(RUNS_AVX2)
    list(APPEND METOL_VECTORS avx2)
  endif()
  if(RUNS_AVX2)
    set(METOL_FLAGS_generic $<BUILD_INTERFACE:-O1>)
  endif()
endif()
list(GET METOL_VECTORS 0 METOL_NARROWEST)
set(METOL_FLAGS_avx2 -mavx2)
set(METOL_FLAGS_avx512 -mavx512f -mavx512vl -mavx512bw -mavx512dq -mprefer-vector-width=512)

# GCC would turn chains of clamps into branches and then into masks, and would leave a long formula
# waiting on its own results instead of interleaving the three channels.
set(METOL_PIXEL_FLAGS -fno-thread-jumps -fschedule-insns -fsched-pressure)
list(TRANSFORM METOL_PIXEL_FLAGS REPLACE .+ "$<$<COMPILE_LANG_AND_ID:C,GNU>:\\0>")

include(${CMAKE_CURRENT_LIST_DIR}/MetolPlugin.cmake)

# What metol_add_plugin() links: Metol::kit has the headers and the flags, and Metol::filters-WIDTH
# adds the shared filters. They hold pixel loops, so each width has its own copy.
function(metol_add_kit)
  add_library(kit INTERFACE)
  add_library(Metol::kit ALIAS kit)
  target_include_directories(kit INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/data> $<INSTALL_INTERFACE:share/metol>)
  # A project without a build type would get loops that are many times slower.
  target_compile_options(kit INTERFACE ${METOL_EXACT_FLAGS} "$<$<CONFIG:>:-O3;-DNDEBUG>")
  target_link_libraries(kit INTERFACE metol)
  install(TARGETS kit EXPORT Metol)

  foreach(vectors IN LISTS METOL_VECTORS)
    set(target filters-${vectors})
    add_library(${target} STATIC ${ARGN})
    add_library(Metol::${target} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME metol-${target} POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    if(NOT vectors STREQUAL METOL_NARROWEST)
      set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    target_link_libraries(${target} PUBLIC kit $<BUILD_INTERFACE:OpenMP::OpenMP_C>)
    target_compile_options(${target} PUBLIC ${METOL_PIXEL_FLAGS} ${METOL_FLAGS_${vectors}})
    install(TARGETS ${target} EXPORT Metol DESTINATION lib)
  endforeach()
endfunction()

add_custom_target(modules)

# Makes a decoder, reader or encoder NAME.so in a folder of lib/metol, in the build and installed.
function(metol_place_plugin target name folder)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/metol/${folder} INSTALL_RPATH $ORIGIN/../..)
  install(TARGETS ${target} DESTINATION lib/metol/${folder})
  add_dependencies(modules ${target})
endfunction()
