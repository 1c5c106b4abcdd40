# The game. Without SDL2 it has no window, and only its script can play.
add_executable(dig main.c game.c rollback.c draw.c window.c)
target_link_libraries(dig PRIVATE brisance::brisance $<$<NOT:$<C_COMPILER_ID:MSVC>>:m>)
target_compile_definitions(dig PRIVATE DIG_LEVEL="${CMAKE_CURRENT_SOURCE_DIR}/level.yaml")
target_compile_options(dig PRIVATE $<$<NOT:$<C_COMPILER_ID:MSVC>>:-ffp-contract=off>)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(DIG_SDL2 QUIET IMPORTED_TARGET sdl2)
endif()
if(DIG_SDL2_FOUND)
    target_compile_definitions(dig PRIVATE WITH_SDL)
    target_link_libraries(dig PRIVATE PkgConfig::DIG_SDL2)
endif()
