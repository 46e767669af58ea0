add_executable(HotFunctions HotFunctions.cpp)
target_link_libraries(HotFunctions PRIVATE Quoin::SampleContext)
add_test(NAME HotFunctions COMMAND HotFunctions sum.afdo
  ${SAMPLES}/SampleContext/Inputs/recursion.txt
  ${SAMPLES}/SampleContext/Inputs/collide-callers.txt)
set_tests_properties(HotFunctions PROPERTIES
  PASS_REGULAR_EXPRESSION "^g: 1110\nleaf: 107\n$")

# A plugin takes LLVM from the opt that loads it, so a MODULE links none.
add_library(HottestContexts MODULE HottestContexts.cpp)
set_target_properties(HottestContexts PROPERTIES PREFIX "")
target_link_libraries(HottestContexts PRIVATE Quoin::SampleContextIR)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(HottestContexts PRIVATE -fno-rtti)
endif()

find_program(CLANG clang++ PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
if(CLANG AND TARGET opt)
  set(calc ${SAMPLES}/SampleContext/Inputs/calc)
  add_test(NAME HottestContexts.compile
    COMMAND ${CLANG} -O2 -gline-tables-only -fpseudo-probe-for-profiling
      -c -emit-llvm ${calc}/app.cpp -o app.bc)
  add_test(NAME HottestContexts
    COMMAND opt -load-pass-plugin=$<TARGET_FILE:HottestContexts> -disable-output
      "-passes=hottest-contexts<run1.cs.afdo>" ${CMAKE_CURRENT_BINARY_DIR}/app.bc
    WORKING_DIRECTORY ${calc})
  set_tests_properties(HottestContexts.compile PROPERTIES FIXTURES_SETUP calc)
  set_tests_properties(HottestContexts PROPERTIES FIXTURES_REQUIRED calc
    PASS_REGULAR_EXPRESSION "samples in .main:14 @ _Z5parseRPKc")
endif()
