file(GLOB_RECURSE sources CONFIGURE_DEPENDS common/*.c edit/*.c imageio/*.c imageio/*.cc pipe/*.c)
file(GLOB filters CONFIGURE_DEPENDS common/filters/*.c)
list(FILTER sources EXCLUDE REGEX "/common/filters/|/imageio/(de|en)coders/")
add_library(metol SHARED ${sources})
target_compile_options(metol PRIVATE $<$<COMPILE_LANGUAGE:C>:${METOL_PIXEL_FLAGS}>)
target_include_directories(metol PUBLIC $<INSTALL_INTERFACE:include>
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/data;${CMAKE_CURRENT_SOURCE_DIR}>")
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

metol_add_filters(${filters})
add_subdirectory(imageio/encoders)
add_subdirectory(imageio/decoders)

# A module is iop/NAME.c, or the folder iop/NAME.
file(GLOB modules CONFIGURE_DEPENDS iop/*)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  file(GLOB sources CONFIGURE_DEPENDS iop/${name}.c iop/${name}/*.c)
  metol_add_module(${name} ${sources})
endforeach()

# A library that one module needs is loaded only with it.
foreach(vectors IN LISTS METOL_VECTORS)
  target_link_libraries(lens-${vectors} PRIVATE PkgConfig::Lensfun)
endforeach()

# The host's own plugins, which only an edit that blends loads.
file(GLOB sources CONFIGURE_DEPENDS blend/*.c)
list(FILTER sources EXCLUDE REGEX /details.c)
metol_add_module(blend ${sources})
metol_add_module(details blend/details.c)

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(metol-cli ${sources})
target_link_libraries(metol-cli PRIVATE metol PkgConfig::Json PkgConfig::SQLite)
add_dependencies(metol-cli modules)
install(TARGETS metol-cli DESTINATION bin)

add_subdirectory(gui)
