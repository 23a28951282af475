# Each is a plugin, so that its library is loaded only by an export in that format. One whose library
# is missing is left out, as it is with -DMETOL_WITH_NAME=OFF.
function(metol_add_encoder source)
  cmake_path(GET source STEM name)
  string(TOUPPER ${name} option)
  option(METOL_WITH_${option} "Read and write .${name} files, if the library for that is found" ON)
  if(METOL_WITH_${option})
    pkg_check_modules(${option} IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  if(NOT METOL_WITH_${option} OR NOT ${option}_FOUND)
    message(NOTICE "Metol will neither read nor write .${name} files")
    return()
  endif()
  add_library(encoder-${name} MODULE ${source})
  target_link_libraries(encoder-${name} PRIVATE metol metol-headers
    PkgConfig::${option} OpenMP::OpenMP_CXX)
  metol_place_plugin(encoder-${name} ${name} encoders)
endfunction()

metol_add_encoder(webp.c libwebp libwebpmux libwebpdemux)
metol_add_encoder(avif.c libavif>=0.11)
metol_add_encoder(heic.c libheif>=1.15)
metol_add_encoder(jxl.c libjxl>=0.7 libjxl_threads)
metol_add_encoder(exr.cc OpenEXR>=3.0 lcms2)
