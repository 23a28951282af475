pkg_check_modules(Gtk IMPORTED_TARGET GLOBAL gtk+-3.0>=3.24 lcms2)
if(NOT Gtk_FOUND)
  message(WARNING "GTK 3 is missing, so the editor is not built.")
  return()
endif()

pkg_get_variable(compile_resources gio-2.0 glib_compile_resources)
set(resources ${CMAKE_CURRENT_SOURCE_DIR}/resources)
add_custom_command(OUTPUT resources.c
  COMMAND ${compile_resources} --generate-source --internal --target=resources.c
    --sourcedir=${resources} ${resources}/resources.xml
  DEPENDS resources/resources.xml resources/style.css)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(metol-gui ${sources} resources.c)
target_include_directories(metol-gui PRIVATE .)
target_link_libraries(metol-gui PRIVATE metol PkgConfig::Gtk OpenMP::OpenMP_C)
set_target_properties(metol-gui PROPERTIES OUTPUT_NAME metol)
add_dependencies(metol-gui modules)

install(TARGETS metol-gui DESTINATION bin)
install(FILES resources/metol.1 DESTINATION share/man/man1)
install(FILES resources/metol.desktop DESTINATION share/applications)
install(FILES resources/metol.svg DESTINATION share/icons/hicolor/scalable/apps)
