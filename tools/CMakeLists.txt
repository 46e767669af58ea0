add_subdirectory(Common)
foreach(library IN LISTS QUOIN_LIBRARIES)
  add_subdirectory(${QUOIN_TOOL_${library}})
endforeach()
