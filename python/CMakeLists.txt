add_library(metol-python MODULE glue.c)
target_link_libraries(metol-python PRIVATE metol metol-headers)
add_dependencies(metol-python modules)

# With build/python on PYTHONPATH, the package runs from the source, with the build's library.
set(package ${PROJECT_BINARY_DIR}/python/metol)
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ../../lib ${package}/lib SYMBOLIC)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/metol metol/*.py metol/py.typed)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/metol/${file} ${package}/${file} SYMBOLIC)
endforeach()
