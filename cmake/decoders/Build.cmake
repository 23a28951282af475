# Builds one TARGET of the project in this folder into FOLDER, which several builds of Metol may
# share: cmake -DRELEASE=... -DFOLDER=... -DTARGET=... -DGENERATOR=... -DCC=... -DCXX=... -P
file(LOCK ${FOLDER} DIRECTORY)
# The project is copied there, since CMake ties a build folder to one source folder.
file(COPY ${CMAKE_CURRENT_LIST_DIR}/CMakeLists.txt DESTINATION ${FOLDER}/project)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

function(run)
  execute_process(COMMAND ${CMAKE_COMMAND} ${ARGN}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${output}")
  endif()
endfunction()

run(-S ${FOLDER}/project -B ${FOLDER} -G ${GENERATOR} -DRELEASE=${RELEASE}
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=${CC} -DCMAKE_CXX_COMPILER=${CXX})
run(--build ${FOLDER} --target ${TARGET} --parallel ${cores})
