cmake_minimum_required(VERSION 3.22)
project(Fade C)

find_package(Metol 0.1 REQUIRED)
metol_add_plugin(fade SOURCES fade.c KERNELS fade.h fade.cl)

enable_testing()
metol_add_plugin_tests(fade)
