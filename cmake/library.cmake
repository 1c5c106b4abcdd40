# libbrisance, shared and static. Each holds what src/api needs of the engine, and shows only brs_*.

file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.c)
if(NOT BRISANCE_VULKAN)
    list(FILTER api_sources EXCLUDE REGEX "vulkan[^/]*\\.c$")
endif()
add_library(brisance_api OBJECT ${api_sources})
target_link_libraries(brisance_api PRIVATE brisance_engine)

add_library(brisance_shared SHARED $<TARGET_OBJECTS:brisance_api>)
target_link_libraries(brisance_shared PRIVATE brisance_engine)
set_target_properties(brisance_shared PROPERTIES EXPORT_NAME brisance
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(brisance::brisance ALIAS brisance_shared)

# An archive has no private names, so its objects are first linked into one, where they can be.
set(sealed ${PROJECT_BINARY_DIR}/generated/brisance.o)
if(APPLE) # whose linker does both
    set(seal ${CMAKE_COMMAND} -E true)
else()
    set(seal ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=brs_* ${sealed})
    target_link_options(brisance_shared PRIVATE LINKER:--as-needed)
endif()
add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed}
            $<TARGET_OBJECTS:brisance_api> $<TARGET_FILE:brisance_engine>
    COMMAND ${seal}
    DEPENDS $<TARGET_OBJECTS:brisance_api> brisance_api brisance_engine
    COMMENT "Sealing the static library" COMMAND_EXPAND_LISTS VERBATIM)
add_library(brisance_static STATIC ${sealed})
target_link_libraries(brisance_static INTERFACE ${LIBRARIES_LIBRARIES} m ${CMAKE_DL_LIBS})
target_link_options(brisance_static INTERFACE "SHELL:${OpenMP_C_FLAGS}")
set_target_properties(brisance_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
add_library(brisance::static ALIAS brisance_static)

foreach(library brisance_shared brisance_static)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME brisance)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endforeach()
