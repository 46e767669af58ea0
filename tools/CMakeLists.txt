add_subdirectory(Common)
foreach(library IN LISTS QUOIN_LIBRARIES)
  quoin_add_subdirectories(. ${QUOIN_TOOL_${library}})
endforeach()
