# Each is a plugin that holds its library, or links it, and exports nothing but its descriptor.
function(metol_add_decoder name)
  add_library(decoder-${name} MODULE ${ARGN} ../../common/pages.c)
  target_link_libraries(decoder-${name} PRIVATE metol metol-headers
    OpenMP::OpenMP_C OpenMP::OpenMP_CXX)
  target_link_options(decoder-${name} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(decoder-${name} PROPERTIES CXX_STANDARD 20)
  metol_place_plugin(decoder-${name} ${name} decoders)
endfunction()

metol_add_decoder(libraw libraw.cc libraw_hooks.c)
target_link_options(decoder-libraw PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
target_link_libraries(decoder-libraw PRIVATE LibRaw)

if(TARGET RawSpeed)
  metol_add_decoder(rawspeed rawspeed.cc rawspeed_hooks.cc mapped_file.cc)
  target_link_libraries(decoder-rawspeed PRIVATE RawSpeed)
  target_compile_definitions(decoder-rawspeed PRIVATE MT_DARKTABLE_VERSION="${darktable_version}")
endif()

if(TARGET encoder-jxl)
  metol_add_decoder(jxl jxl.c)
  target_link_libraries(decoder-jxl PRIVATE PkgConfig::JXL PkgConfig::Libraries)
  target_compile_definitions(decoder-jxl PRIVATE MT_JXL_VERSION="${JXL_libjxl_VERSION}")
endif()
