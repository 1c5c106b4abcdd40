# For the shaders' scripts: runs a tool, and if it fails, stops with SOURCE and the tool's output.
function(run)
    execute_process(COMMAND ${ARGV} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${SOURCE}\n${log}")
    endif()
endfunction()
