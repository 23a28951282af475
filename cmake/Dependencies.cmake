find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C CXX)
pkg_check_modules(GLib REQUIRED IMPORTED_TARGET glib-2.0>=2.72 gmodule-no-export-2.0)
pkg_check_modules(Libraries REQUIRED IMPORTED_TARGET
  exiv2 lcms2 libjpeg libpng libtiff-4 libxml-2.0 OpenCL zlib)
pkg_check_modules(Json REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SQLite REQUIRED IMPORTED_TARGET sqlite3)
