pkg_check_modules(Lensfun REQUIRED IMPORTED_TARGET lensfun>=0.3.2)
target_link_libraries(lens PRIVATE PkgConfig::Lensfun)
