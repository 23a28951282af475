file(GLOB sources CONFIGURE_DEPENDS harness/*.c)
add_library(harness STATIC ${sources})
target_include_directories(harness PUBLIC harness)
target_link_libraries(harness PUBLIC metol-testing PkgConfig::Libraries PkgConfig::Json OpenMP::OpenMP_C)

# These are installed, so that a plugin can be tested without Metol's source.
file(GLOB sources CONFIGURE_DEPENDS suite/*.c)
add_executable(metol-suite ${sources})
add_executable(metol-deltae programs/deltae.c)
add_executable(metol-sample programs/sample.c)
add_executable(metol-costs programs/costs.c)
add_executable(metol-test-modules unit/modules.c)
foreach(program metol-suite metol-deltae metol-sample metol-costs metol-test-modules)
  target_link_libraries(${program} PRIVATE harness)
  install(TARGETS ${program} DESTINATION bin)
endforeach()
add_dependencies(metol-suite metol-cli)
add_dependencies(metol-test-modules modules)
install(DIRECTORY integration DESTINATION share/metol-tests)
install(FILES known-gaps.txt perturb.ini DESTINATION share/metol-tests)
if(NOT METOL_TESTS)
  return()
endif()

# The system's own Python is the one that sees its packages, such as OpenCV's.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 COMPONENTS Interpreter)

add_executable(metol-psnr programs/psnr.c)
target_link_libraries(metol-psnr PRIVATE harness)
add_executable(metol-bench-plans programs/bench_plans.c)
target_link_libraries(metol-bench-plans PRIVATE harness)

# The suite finds its cases through this link, so --update changes those in the source tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/share/metol-tests SYMBOLIC)

add_subdirectory(plugins)

# PoCL would otherwise compile each kernel twice. Idle OpenMP threads must leave the cores to the
# tests that run beside them.
set(environment METOL_BIN=${PROJECT_BINARY_DIR}/bin XDG_STATE_HOME=${PROJECT_BINARY_DIR}/state
  POCL_WORK_GROUP_SPECIALIZATION=0 OMP_WAIT_POLICY=passive PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli)
set(METOL_TEST_CACHE ${PROJECT_BINARY_DIR}/cache CACHE PATH "For compiled kernels; builds may share it")
list(APPEND environment XDG_CACHE_HOME=${METOL_TEST_CACHE})
if(METOL_SANITIZE)
  # GCC 12's leak checker can misread where a plugin's thread-local data lies, and then crashes.
  set(leak_options intercept_tls_get_addr=0:print_suppressions=0)
  list(APPEND environment METOL_TRIALS=4
    LSAN_OPTIONS=${leak_options}:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/foreign-leaks.txt)
elseif(METOL_NATIVE)
  # The quick tier. The build with every vector width runs all trials, and the corpus on a device.
  list(APPEND environment METOL_TOTAL_TRIALS=400)
  set(corpus_device --device=none)
endif()

function(metol_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# In a build folder, the generic tests are also named like the other unit tests.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK metol-test-modules ${PROJECT_BINARY_DIR}/bin/test-modules SYMBOLIC)
add_custom_target(test-modules)
add_dependencies(test-modules metol-test-modules)
metol_add_test(modules metol-test-modules)

file(GLOB sources CONFIGURE_DEPENDS unit/*.c)
list(FILTER sources EXCLUDE REGEX /modules.c$)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE harness ${CMAKE_DL_LIBS})
  set_target_properties(test-${name} PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(test-${name} modules)
  metol_add_test(${name} test-${name})
endforeach()

# fuzz/run.sh builds this with Clang. As a target it has a compile command, for the linter.
add_library(fuzz-edits OBJECT EXCLUDE_FROM_ALL fuzz/edits.c)
target_link_libraries(fuzz-edits PRIVATE harness)

# So have the examples, today's and the first release's, which cli-install builds against an installed copy.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS released/*.c ../examples/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(examples PRIVATE Metol::filters-${METOL_NARROWEST})

if(METOL_SANITIZE) # it would search all of PoCL for leaks after each case; `modules` has process_cl()
  set(device --device=none)
endif()
metol_add_test(integration metol-suite --brief --reports ${PROJECT_BINARY_DIR}/reports/integration
  ${device})
if(Python3_FOUND)
  file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
  if(METOL_SANITIZE) # these take large pictures, or build programs of their own
    list(FILTER scripts EXCLUDE REGEX "test_(kodak|memory|noise_level|references|install)")
  endif()
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "cli-" name ${name})
    metol_add_test(${name} ${Python3_EXECUTABLE} -B ${script})
  endforeach()
endif()
if(Python3_FOUND AND NOT METOL_SANITIZE)
  metol_add_test(python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
    ${Python3_EXECUTABLE} -B -m unittest discover -s tests/python)
  metol_add_test(wheel ${CMAKE_CURRENT_SOURCE_DIR}/wheel.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(wheel PROPERTIES COST 100 LABELS slow)
endif()
if(TARGET metol-gui AND Python3_FOUND)
  add_library(metol-probe MODULE editor/probe.c)
  target_link_libraries(metol-probe PRIVATE PkgConfig::Gtk PkgConfig::Json)
  set_target_properties(metol-probe PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  file(GLOB scripts CONFIGURE_DEPENDS editor/test_*.py)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE "test_" "editor-" name ${name})
    metol_add_test(${name} ${Python3_EXECUTABLE} -B ${script})
  endforeach()
endif()
if(NOT METOL_SANITIZE)
  metol_add_test(conformance ${CMAKE_CURRENT_SOURCE_DIR}/conformance.sh ${corpus_device})
  metol_add_test(fuzz ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run.sh)
  metol_add_test(oclgrind ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh)
  metol_add_test(gpu-registers ${PROJECT_SOURCE_DIR}/tools/check-kernels)
  set_tests_properties(oclgrind gpu-registers fuzz PROPERTIES COST 100 LABELS slow)
  set_tests_properties(modules masks demosaic integration conformance PROPERTIES LABELS pixels)
endif()
# The long tests that keep only one core busy start first.
set_tests_properties(modules PROPERTIES COST 200)
