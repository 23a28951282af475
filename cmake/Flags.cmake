set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

# Identical bits on every device need these. The last two only let pixel loops vectorise.
set(METOL_EXACT_FLAGS -ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_options(${METOL_EXACT_FLAGS})

add_compile_options(-Wall -Wextra -Wshadow -Wundef -Wno-missing-field-initializers -Wno-missing-braces
  $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes> $<$<BOOL:${METOL_WERROR}>:-Werror>)
# A pixel loop asks for vectors, and is right without them.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,Clang>:-Wno-pass-failed>)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE> _FILE_OFFSET_BITS=64
  CL_TARGET_OPENCL_VERSION=120 G_DISABLE_CAST_CHECKS)
add_link_options(LINKER:--as-needed)

if(METOL_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
