# embed(<target> <table> <files>...) compiles files into <target> as an array of embedded_file.
# The same file, run with cmake -P, writes that array.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(embed target table)
        set(output ${PROJECT_BINARY_DIR}/generated/${table}.c)
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DOUTPUT=${output} "-DFILES=${ARGN}"
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding ${table}" VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

set(source "#include \"core/embedded.h\"\n")
set(index 0)
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME_WLE)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND source "static _Alignas(4) const unsigned char file_${index}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", file_${index}, sizeof file_${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "${source}const embedded_file ${TABLE}[] = {\n${rows}    {0},\n};\n")
