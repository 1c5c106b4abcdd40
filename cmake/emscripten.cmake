# A toolchain for WebAssembly with SIMD, from Debian's emscripten or from $EMSDK. It has `ref` alone,
# on one thread: a page can share memory among threads only if its server sends special headers.

if(DEFINED ENV{EMSDK})
    include($ENV{EMSDK}/upstream/emscripten/cmake/Modules/Platform/Emscripten.cmake)
else()
    include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
    # A version manager's python3 may take longer to start than the compiler takes to run.
    set(CMAKE_C_COMPILER_LAUNCHER env EMSDK_PYTHON=/usr/bin/python3)
    # A node that is not Debian's own would not find the modules that the linker needs.
    set(CMAKE_C_LINKER_LAUNCHER env NODE_PATH=/usr/share/nodejs)
endif()

# Relaxed SIMD must stay off, as its results differ among processors.
set(CMAKE_C_FLAGS_INIT -msimd128)
list(APPEND CMAKE_FIND_ROOT_PATH ${BRISANCE_LIBRARIES_FROM})
set(BRISANCE_SIMD "" CACHE STRING "The levels of --simd to build besides the baseline")
set(BRISANCE_VULKAN OFF CACHE BOOL "Build the Vulkan back end")
set(BRISANCE_OPENMP OFF CACHE BOOL "Run ref on several threads")
set(BRISANCE_VIEWER OFF CACHE BOOL "Build the viewer, if SDL2 is found")
set(BRISANCE_WEBP OFF CACHE BOOL "Write animations, if libwebp is found")
