file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  *.bin *.h *.cl *.ini *.svg *.tsv)
foreach(file IN LISTS files)
  set(copy ${PROJECT_BINARY_DIR}/share/metol/${file})
  add_custom_command(OUTPUT ${copy} DEPENDS ${file}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy})
  list(APPEND copies ${copy})
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${file} DESTINATION share/metol/${folder})
endforeach()

# What comes from darktable's source release: RawSpeed's cameras, and three tables.
if(METOL_DARKTABLE_SOURCE)
  find_program(Python3_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
  set(share ${PROJECT_BINARY_DIR}/share/metol)
  set(tool ${PROJECT_SOURCE_DIR}/tools/make-camera-tables)
  set(tables camera-names.tsv noise-profiles.tsv white-balances.tsv cameras.xml)
  list(TRANSFORM tables PREPEND ${share}/)
  add_custom_command(OUTPUT ${tables} DEPENDS ${tool}
    COMMAND ${Python3_EXECUTABLE} ${tool} ${METOL_DARKTABLE_SOURCE} ${share})
  list(APPEND copies ${tables})
  install(FILES ${tables} DESTINATION share/metol)
endif()
add_custom_target(data ALL DEPENDS ${copies})
