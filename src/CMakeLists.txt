file(GLOB_RECURSE sources CONFIGURE_DEPENDS common/*.c edit/*.c imageio/*.c imageio/*.cc pipe/*.c)
file(GLOB filters CONFIGURE_DEPENDS common/filters/*.c)
list(FILTER sources EXCLUDE REGEX "/common/filters/|/imageio/(de|en)coders/")
add_library(metol SHARED ${sources})
target_compile_options(metol PRIVATE ${METOL_PIXEL_FLAGS})
target_include_directories(metol
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE ${PROJECT_SOURCE_DIR}/data .)
target_compile_definitions(metol PRIVATE
  MT_VERSION="${PROJECT_VERSION}" MT_DATA_FROM_LIBRARY="../share/metol")
target_link_libraries(metol
  PUBLIC $<BUILD_INTERFACE:PkgConfig::GLib> $<INSTALL_INTERFACE:PkgConfig::MetolGLib> m
  PRIVATE PkgConfig::Libraries PkgConfig::Json PkgConfig::SQLite
    OpenMP::OpenMP_C OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_link_options(metol PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libmetol.map)
set_target_properties(metol PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
add_dependencies(metol data)
install(TARGETS metol EXPORT Metol DESTINATION lib)

# The library with its private headers, for its own plugins and for tests.
add_library(metol-private INTERFACE)
target_include_directories(metol-private INTERFACE ${PROJECT_SOURCE_DIR}/data .)
target_link_libraries(metol-private INTERFACE metol)
add_subdirectory(imageio/encoders)
add_subdirectory(imageio/decoders)

metol_add_kit(${filters})
set(METOL_PLUGIN_TREE ${PROJECT_BINARY_DIR}/lib/metol)
add_subdirectory(iop)

# The host's own plugins, which only an edit that blends loads.
file(GLOB sources CONFIGURE_DEPENDS blend/*.c)
list(FILTER sources EXCLUDE REGEX /details.c)
metol_add_plugin(blend SOURCES ${sources})
metol_add_plugin(details SOURCES blend/details.c)
foreach(plugin blend details)
  target_link_libraries(${plugin} PRIVATE metol-private)
  add_dependencies(modules ${plugin})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(metol-cli ${sources})
target_include_directories(metol-cli PRIVATE .)
target_link_libraries(metol-cli PRIVATE metol PkgConfig::Json PkgConfig::SQLite)
add_dependencies(metol-cli modules)
install(TARGETS metol-cli DESTINATION bin)

add_subdirectory(gui)
