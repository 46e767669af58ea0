cmake_minimum_required(VERSION 3.25)
project(App LANGUAGES CXX)

include(FetchContent)
set(QUOIN_LIBRARIES BinaryFormat)
FetchContent_Declare(Quoin GIT_REPOSITORY ${QUOIN_URL} GIT_TAG ${QUOIN_COMMIT})
FetchContent_MakeAvailable(Quoin)

add_executable(app ../Find/App.cpp)
target_link_libraries(app PRIVATE Quoin::BinaryFormat)
