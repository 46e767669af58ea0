add_library(HottestContexts MODULE
  ${PROJECT_SOURCE_DIR}/examples/SampleContext/HottestContexts.cpp)
quoin_set_options(HottestContexts)
set_target_properties(HottestContexts PROPERTIES PREFIX "")
target_compile_options(HottestContexts PRIVATE -O0)
target_link_libraries(HottestContexts PRIVATE Quoin::SampleContextIR)
