pkg_check_modules(Svg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52 pango cairo)
target_link_libraries(watermark PRIVATE PkgConfig::Svg)
# These libraries register types and start threads, so they must outlive any one context.
target_link_options(watermark PRIVATE LINKER:-z,nodelete)
