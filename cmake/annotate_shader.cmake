# Makes what the suite needs of a plain stage besides its shaders: the unoptimized module, and a line
# table for that and for the exact one. Run with cmake -P, given SOURCE, NAME, ENTRY, ROOT, FOLDER (the
# build's shaders/), and the tools GLSLANG, SPIRV_OPT, SPIRV_EXACT and SPIRV_LINES.
#
# The steps up to the optimized twin must be those of compile_shader.cmake, but for -g.

include(${CMAKE_CURRENT_LIST_DIR}/run_tool.cmake)

set(module ${FOLDER}/unoptimized/${NAME}.spv)
set(sealed ${module}.sealed)
set(twin ${module}.twin)
set(optimize ${SPIRV_OPT} --target-env=vulkan1.1 --skip-validation)

run(${GLSLANG} --quiet -V --target-env vulkan1.1 -Od -g -I${ROOT}/shaders -I${ROOT}/src
    -e ${ENTRY} --source-entrypoint main -o ${sealed} ${SOURCE})
run(${SPIRV_EXACT} seal ${sealed} ${sealed})
run(${optimize} -O ${sealed} -o ${twin})
run(${SPIRV_LINES} ${FOLDER}/exact/${NAME}.spv ${twin} ${ROOT} ${FOLDER}/exact_lines/${NAME}.txt)

run(${optimize} --eliminate-dead-functions --eliminate-dead-const ${sealed} -o ${twin})
run(${optimize} --strip-debug ${twin} -o ${module})
run(${SPIRV_LINES} ${module} ${twin} ${ROOT} ${FOLDER}/unoptimized_lines/${NAME}.txt)
file(REMOVE ${sealed} ${twin})
