# Each is built if the encoder of its format is, with the same library.
function(metol_add_reader source)
  cmake_path(GET source STEM name)
  string(TOUPPER ${name} library)
  if(TARGET encoder-${name})
    add_library(reader-${name} MODULE ${source})
    target_link_libraries(reader-${name} PRIVATE metol metol-headers
      PkgConfig::${library} OpenMP::OpenMP_CXX)
    metol_place_plugin(reader-${name} ${name} readers)
  endif()
endfunction()

foreach(source webp.c avif.c heic.c jxl.c exr.cc)
  metol_add_reader(${source})
endforeach()
