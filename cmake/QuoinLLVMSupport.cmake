# Defines Quoin::LLVMSupport, for the build and for the installed package, and
# Quoin::LLVMCore, which only the optional Quoin::SampleContextIR links.
#
# A process must hold one copy of LLVM Support, and only the final binary knows
# which. So the choice is a generator expression, evaluated on that binary:
#
#   its QUOIN_LLVM_LINKAGE property, if set    STATIC, SHARED or NONE
#   a MODULE library, such as an opt plugin    NONE: the host has a copy
#   one that links the target LLVM             SHARED
#   anything else                              STATIC
if(TARGET Quoin::LLVMSupport)
  return()
endif()

block()
  set(chosen "$<TARGET_PROPERTY:QUOIN_LLVM_LINKAGE>")
  set(is_plugin "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>")
  set(links_shared "$<IN_LIST:LLVM,$<TARGET_PROPERTY:LINK_LIBRARIES>>")
  set(inferred "$<IF:${is_plugin},NONE,$<IF:${links_shared},SHARED,STATIC>>")
  set(linkage "$<IF:$<BOOL:${chosen}>,${chosen},${inferred}>")

  foreach(part Support Core)
    add_library(Quoin::LLVM${part} INTERFACE IMPORTED)
    target_include_directories(Quoin::LLVM${part} INTERFACE ${LLVM_INCLUDE_DIRS})
    target_link_libraries(Quoin::LLVM${part} INTERFACE
      "$<$<STREQUAL:${linkage},STATIC>:LLVM${part}>"
      "$<$<STREQUAL:${linkage},SHARED>:LLVM>")
  endforeach()
endblock()
