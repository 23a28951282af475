cmake_minimum_required(VERSION 3.22)
project(Clarity C)

find_package(Metol 0.1 REQUIRED)
metol_add_plugin(clarity SOURCES clarity.c PLAIN_SOURCES description.c KERNELS clarity.h clarity.cl)

enable_testing()
metol_add_plugin_tests(clarity CASES cases)
