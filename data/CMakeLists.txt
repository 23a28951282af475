file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h *.cl *.ini *.tsv)
foreach(file IN LISTS files)
  set(copy ${PROJECT_BINARY_DIR}/share/metol/${file})
  add_custom_command(OUTPUT ${copy} DEPENDS ${file}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy})
  list(APPEND copies ${copy})
endforeach()
add_custom_target(data ALL DEPENDS ${copies})
