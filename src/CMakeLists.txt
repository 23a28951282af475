file(GLOB_RECURSE sources CONFIGURE_DEPENDS common/*.c edit/*.c imageio/*.c imageio/*.cc pipe/*.c)
file(GLOB filters CONFIGURE_DEPENDS common/filters/*.c)
list(FILTER sources EXCLUDE REGEX "/common/filters/|/imageio/(decoders|encoders|readers)/")
add_library(metol-objects OBJECT ${sources})
set_target_properties(metol-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(metol-objects PRIVATE ${METOL_PIXEL_FLAGS})
target_compile_definitions(metol-objects PRIVATE
  MT_VERSION="${PROJECT_VERSION}" MT_DATA_FROM_LIBRARY="../share/metol")
target_link_libraries(metol-objects PRIVATE metol-headers PkgConfig::GLib m
  PkgConfig::Libraries PkgConfig::Json PkgConfig::SQLite
  OpenMP::OpenMP_C OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

# All headers, the private ones too.
add_library(metol-headers INTERFACE)
target_include_directories(metol-headers INTERFACE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/data .)

# The library exports only what libmetol.map lists. That file says how to add to it.
set(symbols ${CMAKE_CURRENT_SOURCE_DIR}/libmetol.map)
add_library(metol SHARED)
target_include_directories(metol
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(metol PRIVATE metol-objects
  PUBLIC $<BUILD_INTERFACE:PkgConfig::GLib> $<INSTALL_INTERFACE:PkgConfig::MetolGLib> m)
target_link_options(metol PRIVATE LINKER:--version-script=${symbols})
set_target_properties(metol PROPERTIES SOVERSION 1 LINK_DEPENDS ${symbols})
add_dependencies(metol data)
install(TARGETS metol EXPORT Metol DESTINATION lib)

# The same objects with nothing hidden, for tests. In a program that links it, it also serves the
# plugins, since it was loaded first.
add_library(metol-testing SHARED)
target_link_libraries(metol-testing PRIVATE metol-objects PUBLIC metol-headers PkgConfig::GLib m)
add_dependencies(metol-testing data)
install(TARGETS metol-testing DESTINATION lib)

# A plugin that calls what the library does not export fails here, and not when it runs.
if(NOT METOL_SANITIZE)
  string(APPEND CMAKE_MODULE_LINKER_FLAGS " -Wl,--no-undefined")
endif()
add_subdirectory(imageio/encoders)
add_subdirectory(imageio/decoders)
add_subdirectory(imageio/readers)

metol_add_kit(${filters})
set(METOL_PLUGIN_TREE ${PROJECT_BINARY_DIR}/lib/metol)
add_subdirectory(iop)

# The host's own plugins, which only an edit that blends loads.
file(GLOB sources CONFIGURE_DEPENDS blend/*.c)
list(FILTER sources EXCLUDE REGEX /details.c)
metol_add_plugin(blend SOURCES ${sources})
metol_add_plugin(details SOURCES blend/details.c)
foreach(plugin blend details)
  add_dependencies(modules ${plugin})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(metol-cli ${sources})
target_include_directories(metol-cli PRIVATE .)
target_link_libraries(metol-cli PRIVATE metol PkgConfig::Json PkgConfig::SQLite)
add_dependencies(metol-cli modules)
install(TARGETS metol-cli DESTINATION bin)

add_executable(metol-thumbnailer thumbnailer/main.c)
target_link_libraries(metol-thumbnailer PRIVATE metol)
add_dependencies(metol-thumbnailer modules)
install(TARGETS metol-thumbnailer DESTINATION bin)

add_subdirectory(gui)
