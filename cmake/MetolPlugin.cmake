# Builds a module. This file is installed, and Metol's own modules are built with it too.
#
#   metol_add_plugin(NAME SOURCES FILE... [PLAIN_SOURCES FILE...] KERNELS FILE...)
#
# SOURCES        are compiled once for each of METOL_VECTORS. The loader takes the widest that runs.
# PLAIN_SOURCES  have no pixel loops, such as tables and old versions, and are compiled only once.
# KERNELS        are the OpenCL programs and the headers that they include.
#
# The build folder can go on METOL_PLUGIN_PATH. Installed into Metol's own prefix, the module is
# found without that. What is then added to the target NAME, with target_link_libraries() and the
# like, applies to all its sources and widths.
#
# Two variables change where things go. METOL_PLUGIN_TREE names a folder that is filled like an
# installed lib/metol, in place of the build folder. METOL_SKIP_PLUGIN_INSTALL installs nothing.
function(metol_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;PLAIN_SOURCES;KERNELS")
  if(NOT TARGET OpenMP::OpenMP_C)
    find_package(OpenMP REQUIRED COMPONENTS C)
  endif()
  if(METOL_PLUGIN_TREE)
    set(root ${METOL_PLUGIN_TREE})
    _metol_add_kernels(${name} ${root}/kernels/${name} ${plugin_KERNELS})
  else()
    set(root ${CMAKE_CURRENT_BINARY_DIR})
    if(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
      cmake_path(APPEND root ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    endif()
    _metol_add_kernels(${name} ${root} ${plugin_KERNELS})
  endif()

  set(parts)
  set(plain)
  if(plugin_PLAIN_SOURCES)
    set(parts ${name}-plain)
    set(plain $<TARGET_OBJECTS:${name}-plain>)
    add_library(${name}-plain OBJECT ${plugin_PLAIN_SOURCES})
    target_link_libraries(${name}-plain PRIVATE Metol::kit)
  endif()

  list(GET METOL_VECTORS 0 narrowest)
  foreach(vectors IN LISTS METOL_VECTORS)
    if(vectors STREQUAL narrowest)
      set(target ${name})
    else()
      set(target ${name}-${vectors})
      list(APPEND parts ${target})
    endif()
    set(folder ${root}/${vectors})
    if(vectors STREQUAL generic AND NOT METOL_PLUGIN_TREE)
      set(folder ${root})
    endif()
    add_library(${target} MODULE ${plugin_SOURCES} ${plain})
    target_link_libraries(${target} PRIVATE Metol::filters-${vectors} OpenMP::OpenMP_C)
    set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
      LIBRARY_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH $ORIGIN/../..)
    if(NOT METOL_SKIP_PLUGIN_INSTALL)
      install(TARGETS ${target} DESTINATION lib/metol/${vectors})
    endif()
  endforeach()

  set_target_properties(${name} ${parts} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  add_dependencies(${name} ${name}-kernels ${parts})
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _metol_share_settings ${name} ${parts})")
endfunction()

# metol_add_plugin_tests(NAME [CASES FOLDER])
# Gives CTest the generic tests of a module, and metol-suite's comparison with the expected pictures
# in FOLDER. The project calls enable_testing().
function(metol_add_plugin_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" CASES "")
  set(added ${name})
  add_test(NAME ${name} COMMAND ${Metol_PREFIX}/bin/metol-test-modules ${name})
  if(tests_CASES)
    cmake_path(ABSOLUTE_PATH tests_CASES)
    list(APPEND added ${name}-cases)
    add_test(NAME ${name}-cases
      COMMAND ${Metol_PREFIX}/bin/metol-suite --brief --cases ${tests_CASES} --module ${name})
  endif()
  set_property(TEST ${added} APPEND PROPERTY
    ENVIRONMENT_MODIFICATION METOL_PLUGIN_PATH=path_list_prepend:$<TARGET_FILE_DIR:${name}>)
endfunction()

# Copies the kernels into `folder`. Those in or below the folder of the outermost program keep their
# places, so that their includes still lead to each other.
function(_metol_add_kernels name folder)
  set(files)
  set(top)
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND files ${file})
    cmake_path(GET file PARENT_PATH parent)
    cmake_path(IS_PREFIX parent "${top}" is_outer)
    if(file MATCHES "\\.cl$" AND (NOT top OR is_outer))
      set(top ${parent})
    endif()
  endforeach()

  set(copies)
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME place)
    cmake_path(IS_PREFIX top ${file} is_below)
    if(top AND is_below)
      file(RELATIVE_PATH place ${top} ${file})
    endif()
    cmake_path(APPEND folder ${place} OUTPUT_VARIABLE copy)
    if(NOT copy STREQUAL file)
      # Two modules of one project may share a header.
      get_source_file_property(has_rule ${copy} GENERATED)
      if(NOT has_rule)
        add_custom_command(OUTPUT ${copy} DEPENDS ${file}
          COMMAND ${CMAKE_COMMAND} -E copy ${file} ${copy} VERBATIM)
      endif()
      list(APPEND copies ${copy})
    endif()
    if(NOT METOL_SKIP_PLUGIN_INSTALL)
      cmake_path(GET place PARENT_PATH below)
      install(FILES ${file} DESTINATION lib/metol/kernels/${name}/${below})
    endif()
  endforeach()
  add_custom_target(${name}-kernels DEPENDS ${copies})
endfunction()

# Gives the further targets what the project has added to `name`.
function(_metol_share_settings name)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS
      LINK_DIRECTORIES LINK_OPTIONS C_STANDARD)
    get_property(values TARGET ${name} PROPERTY ${property})
    if(values)
      set_property(TARGET ${ARGN} PROPERTY ${property} ${values})
    endif()
  endforeach()
  get_property(libraries TARGET ${name} PROPERTY LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "^Metol::filters-")
  set_property(TARGET ${ARGN} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  # Tools that read compile_commands.json want one command for each file.
  list(FILTER ARGN EXCLUDE REGEX "-plain$")
  set_property(TARGET ${ARGN} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
endfunction()
