# The check-quoin targets. A folder under test/ that has a CMakeLists.txt may
# build programs for its tests; its check target depends on all of them.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(QUOIN_LIT NAMES lit lit.py llvm-lit
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)
find_path(QUOIN_ORACLE_DIR llvm-profdata PATHS /usr/lib/llvm-22/bin
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  DOC "The folder of LLVM 22's tools, which the tests compare with")
set(QUOIN_TEST_FEATURES "" CACHE STRING "Extra lit features, such as asan")

foreach(suite test unittests)
  configure_file(lit.site.cfg.py.in ${PROJECT_BINARY_DIR}/${suite}/lit.site.cfg.py @ONLY)
endforeach()

function(quoin_add_check name)
  add_custom_target(${name} USES_TERMINAL
    COMMAND ${QUOIN_LIT} -sv ${ARGN}
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# Makes `check` and check-quoin depend on every target declared in `folder`.
function(quoin_check_folder check folder)
  get_directory_property(targets
    DIRECTORY ${PROJECT_SOURCE_DIR}/${folder} BUILDSYSTEM_TARGETS)
  add_dependencies(${check} ${targets})
  add_dependencies(check-quoin ${targets})
endfunction()

quoin_add_check(check-quoin unittests test)
foreach(library Support ${QUOIN_LIBRARIES})
  string(TOLOWER check-quoin-${library} check)
  quoin_add_check(${check} unittests/${library} test/${library})
  quoin_check_folder(${check} lib/${library})
  quoin_check_folder(${check} unittests/${library})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${library}/CMakeLists.txt)
    add_subdirectory(${library})
    quoin_check_folder(${check} test/${library})
  endif()
  if(QUOIN_TOOL_${library})
    quoin_check_folder(${check} tools/${QUOIN_TOOL_${library}})
    # Support's tests cover what the tools have in common.
    add_dependencies(check-quoin-support ${QUOIN_TOOL_${library}})
  endif()
endforeach()
