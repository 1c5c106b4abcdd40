# libbrisance, shared and static. Each holds what src/api needs of the engine, and shows only brs_*.

file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.c)
file(GLOB api_headers CONFIGURE_DEPENDS include/brisance/*.h)
if(NOT BRISANCE_VULKAN)
    list(FILTER api_sources EXCLUDE REGEX "vulkan[^/]*\\.c$")
    list(FILTER api_headers EXCLUDE REGEX "vulkan[^/]*\\.h$")
endif()
add_library(brisance_api OBJECT ${api_sources})
target_link_libraries(brisance_api PRIVATE brisance_engine)

# For the linkers that want a list of what to export.
if(WIN32 OR EMSCRIPTEN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${api_headers})
    foreach(header IN LISTS api_headers)
        file(READ ${header} declarations)
        string(REGEX MATCHALL "\nBRS_API[^(;]+" functions "${declarations}")
        list(TRANSFORM functions REPLACE ".*(brs_[a-z0-9_]+)$" "\\1")
        list(APPEND api_functions ${functions})
    endforeach()
endif()

# An archive has no private names, so its objects are first linked into one, where they can be.
set(sealed ${PROJECT_BINARY_DIR}/generated/brisance.o)
if(APPLE OR EMSCRIPTEN) # the one's linker does both, and the other has no tool for it
    set(seal ${CMAKE_COMMAND} -E true)
elseif(WIN32) # the linker merges each .refptr with the game's own, by its name
    set(seal ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=brs_* --keep-global-symbol=.refptr.*
        ${sealed})
else()
    set(seal ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=brs_* ${sealed})
endif()
add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed}
            $<TARGET_OBJECTS:brisance_api> $<TARGET_FILE:brisance_engine>
    COMMAND ${seal}
    DEPENDS $<TARGET_OBJECTS:brisance_api> brisance_api brisance_engine
    COMMENT "Sealing the static library" COMMAND_EXPAND_LISTS VERBATIM)
add_library(brisance_static STATIC ${sealed})
target_link_libraries(brisance_static INTERFACE ${LIBRARIES_LIBRARIES} m ${CMAKE_DL_LIBS})
if(BRISANCE_OPENMP)
    target_link_options(brisance_static INTERFACE "SHELL:${OpenMP_C_FLAGS}")
endif()
set_target_properties(brisance_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
add_library(brisance::static ALIAS brisance_static)
set(libraries brisance_static)

if(NOT EMSCRIPTEN)
    add_library(brisance_shared SHARED $<TARGET_OBJECTS:brisance_api>)
    target_link_libraries(brisance_shared PRIVATE brisance_engine)
    if(NOT APPLE)
        target_link_options(brisance_shared PRIVATE LINKER:--as-needed)
    endif()
    set_target_properties(brisance_shared PROPERTIES EXPORT_NAME brisance
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    add_library(brisance::brisance ALIAS brisance_shared)
    list(APPEND libraries brisance_shared)
endif()

foreach(library IN LISTS libraries)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME brisance)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
