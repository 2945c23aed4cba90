# The toolchain file for WebAssembly. JOSTLE_EMSCRIPTEN is the conda environment that ./dev makes.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES JOSTLE_EMSCRIPTEN)
file(GLOB emscripten_toolchain ${JOSTLE_EMSCRIPTEN}/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake)
include(${emscripten_toolchain})

# Relaxed SIMD stays off, because its results depend on the processor.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -fwasm-exceptions -Wno-version-check -Wno-unused-command-line-argument")
# At -O3 the module is a quarter larger. web/CMakeLists.txt keeps that level for the vector kernels.
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG" CACHE STRING "")
# Everything is linked into one module, where position-independent code would only be slower.
add_compile_options(-fno-pic -fvisibility=hidden)

# Above -O1 the linker runs Binaryen, and conda-forge's is too old for this Emscripten. The objects are optimised as usual.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sMAXIMUM_MEMORY=2GB")
# The tests use real files. The package's module has no JavaScript of Emscripten's, and so no files.
add_link_options(-O1 "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:JOSTLE_STANDALONE>>>:-sNODERAWFS;-sEXIT_RUNTIME>")

# Neither library comes built for WebAssembly, so the files beside this one build them.
set(hwy_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "")
set(GTest_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "")
