add_executable(settings Settings.cpp)
target_link_libraries(settings PRIVATE Quoin::BinaryFormat)

add_test(NAME settings COMMAND settings)
set_tests_properties(settings PROPERTIES PASS_REGULAR_EXPRESSION
  "only be lowered.*\n{limits: {threads: 2}, paths: .'/usr', '/opt'., verbose: true}")
