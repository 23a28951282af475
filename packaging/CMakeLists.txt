# What an installation has beside the programs, the library and its plugins. Every path in it is
# relative, so it can be moved.
include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/metol DESTINATION include)
install(EXPORT Metol NAMESPACE Metol:: FILE MetolTargets.cmake DESTINATION lib/cmake/Metol)
write_basic_package_version_file(MetolConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(MetolConfig.cmake.in MetolConfig.cmake @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/MetolConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/MetolConfigVersion.cmake
  ${PROJECT_SOURCE_DIR}/cmake/MetolPlugin.cmake DESTINATION lib/cmake/Metol)

list(JOIN METOL_EXACT_FLAGS " " exact_flags)
foreach(package metol metol-plugin)
  configure_file(${package}.pc.in ${package}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endforeach()

# Not in bin, where it would hide a darktable that is installed too.
file(CREATE_LINK ../../bin/metol-cli ${CMAKE_CURRENT_BINARY_DIR}/darktable-cli SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/darktable-cli DESTINATION libexec/metol)

install(FILES metol.thumbnailer DESTINATION share/thumbnailers)
install(FILES metol-cli.1 DESTINATION share/man/man1)
install(FILES metol-cli.bash DESTINATION share/bash-completion/completions RENAME metol-cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
  DESTINATION share/doc/metol)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/metol)

if(METOL_DARKTABLE_SOURCE)
  set(external ${METOL_DARKTABLE_SOURCE}/src/external)
  install(FILES ${external}/rawspeed/LICENSE DESTINATION share/doc/metol/rawspeed)
  install(FILES ${external}/LibRaw/COPYRIGHT ${external}/LibRaw/LICENSE.LGPL
    DESTINATION share/doc/metol/libraw)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Metol project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "raw photo developer that reads darktable's edits")
set(CPACK_PACKAGE_DESCRIPTION
  "An editor, an exporter that can stand in for darktable-cli, and their library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# GTK's theme draws its check marks from SVG.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "liblensfun-data-v1, librsvg2-common")
# A watermark's text is in this font unless the user names another. Newer libheif has its
# encoder in a package of its own.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, libheif-plugin-x265")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, libglib2.0-dev")
include(CPack)
