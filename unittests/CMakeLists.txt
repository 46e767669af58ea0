quoin_add_subdirectories(. Support ${QUOIN_LIBRARIES})
