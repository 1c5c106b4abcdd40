# A toolchain for 64-bit Windows, from Debian's gcc-mingw-w64-x86-64-win32.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Debian's compiler links msvcrt.dll, where a thread cannot have a locale of its own. The Universal
# C Runtime, a part of Windows since 10, takes its place. It has another name for the _setjmp
# that Debian's winpthreads calls.
set(CMAKE_C_FLAGS_INIT "-D_UCRT -D__MSVCRT_VERSION__=0xE00 \"-specs=${CMAKE_CURRENT_LIST_DIR}/ucrt.specs\"")

# Neither the machine's own headers nor its libraries will do.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_FIND_ROOT_PATH} /usr/x86_64-w64-mingw32 ${BRISANCE_LIBRARIES_FROM})
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)
