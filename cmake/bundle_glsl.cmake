# Joins the shaders' sources into OUTPUT, each after a form feed and its path from ROOT. Run with
# cmake -P, given those and FILES.

string(ASCII 12 mark)
file(WRITE ${OUTPUT} "")
foreach(path IN LISTS FILES)
    file(READ ${path} code)
    file(RELATIVE_PATH name ${ROOT} ${path})
    file(APPEND ${OUTPUT} "${mark}${name}\n${code}")
endforeach()
