quoin_add_fuzzer(profile-text ProfileTextFuzzer.cpp Properties.cpp
  LINK Quoin::SampleContext SEEDS test/SampleContext/Inputs)
quoin_add_fuzzer(profile-binary ProfileBinaryFuzzer.cpp Properties.cpp
  LINK Quoin::SampleContext SEEDS test/SampleContext/Inputs)
