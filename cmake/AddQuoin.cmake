# The functions that declare Quoin's targets. Every flag is set on a target, so
# that none reaches a project that includes Quoin.

# Adds each of the named folders under `parent`.
function(quoin_add_subdirectories parent)
  foreach(name IN LISTS ARGN)
    add_subdirectory(${parent}/${name})
  endforeach()
endfunction()

# Gives `target` the project's language level, warnings and link options.
function(quoin_set_options target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_EXTENSIONS OFF VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra $<$<BOOL:${QUOIN_STRICT_WARNINGS}>:-Werror>
    -fno-exceptions $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    -fno-semantic-interposition -ffunction-sections -fdata-sections)
  # LLVM Support names libraries that we never call, and loading them would
  # take longer than a small job does.
  target_link_options(${target} PRIVATE
    $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections,--as-needed>)
endfunction()

# Lets `target` include private headers by their path under lib/.
function(quoin_use_private_headers target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_include_directories(${target} SYSTEM PRIVATE
    ${QUOIN_FAST_FLOAT_INCLUDE_DIR} ${QUOIN_SIMDE_INCLUDE_DIR})
endfunction()

# quoin_add_library(X sources...) makes libQuoinX.a, known as Quoin::X.
function(quoin_add_library name)
  add_library(Quoin${name} STATIC ${ARGN})
  add_library(Quoin::${name} ALIAS Quoin${name})
  set_target_properties(Quoin${name} PROPERTIES EXPORT_NAME ${name})
  quoin_set_options(Quoin${name})
  quoin_use_private_headers(Quoin${name})
  target_compile_features(Quoin${name} PUBLIC cxx_std_17)
  target_include_directories(Quoin${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT name STREQUAL Support)
    target_link_libraries(Quoin${name} PUBLIC Quoin::Support)
  endif()
  quoin_install(Quoin${name})
endfunction()

# Makes `target` part of the installed package.
function(quoin_install target)
  if(QUOIN_INSTALL)
    install(TARGETS ${target} EXPORT QuoinTargets)
  endif()
endfunction()

# Makes a program in `folder` of the build from (sources... [LINK targets...]).
function(quoin_add_program name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  quoin_set_options(${name})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

# quoin_add_tool(quoin-NAME sources... LINK Quoin::X) makes bin/quoin-NAME.
function(quoin_add_tool name)
  quoin_add_program(${name} bin ${ARGN})
  add_executable(Quoin::${name} ALIAS ${name})
  target_link_libraries(${name} PRIVATE QuoinTool)
  quoin_install(${name})
endfunction()

# quoin_add_unittest(X sources... [LINK targets...]) makes the GoogleTest suite
# unittests/X/QuoinXTests. QUOIN_TEST_DIR is the path of test/X.
function(quoin_add_unittest name)
  set(target Quoin${name}Tests)
  quoin_add_program(${target} unittests/${name} ${ARGN})
  quoin_use_private_headers(${target})
  target_link_libraries(${target} PRIVATE Quoin::${name} GTest::gtest_main)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
  target_compile_definitions(${target} PRIVATE
    QUOIN_TEST_DIR="${PROJECT_SOURCE_DIR}/test/${name}")
  # Optimizing the tests takes far longer than running them.
  target_compile_options(${target} PRIVATE -O0)
endfunction()

# quoin_add_test_program(NAME sources... [LINK targets...]) makes test/bin/NAME,
# which lit tests find on their path.
function(quoin_add_test_program name)
  quoin_add_program(${name} test/bin ${ARGN})
  target_compile_options(${name} PRIVATE -O0)
endfunction()

# quoin_add_benchmark(NAME sources... [LINK targets...]) makes benchmarks/bin/NAME
# with Google Benchmark. The sources supply main.
function(quoin_add_benchmark name)
  quoin_add_program(${name} benchmarks/bin ${ARGN})
  target_link_libraries(${name} PRIVATE benchmark::benchmark)
endfunction()

# quoin_add_fuzzer(NAME sources... LINK Quoin::X SEEDS folders...) makes
# fuzz/bin/NAME, and lists its seed folders in fuzz/bin/NAME.seeds.
function(quoin_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SEEDS;LINK")
  quoin_add_program(${name} fuzz/bin ${arg_UNPARSED_ARGUMENTS} LINK ${arg_LINK})
  quoin_use_private_headers(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
  list(JOIN arg_SEEDS "\n" seeds)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/fuzz/bin/${name}.seeds
    CONTENT "${seeds}\n")
endfunction()
