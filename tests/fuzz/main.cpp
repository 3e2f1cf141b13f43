#include <fstream>

#include "tests/fuzz/fuzz.hpp"

// Writes the seeds into the corpus, which is the last argument, before libFuzzer reads it.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  int number = 0;
  for (const sandlot::Bytes& seed : sandlot::seed_inputs()) {
    std::ofstream(std::string((*argv)[*argc - 1]) + "/seed-" + std::to_string(++number))
        << sandlot::as_text(seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  sandlot::fuzz({data, size});
  return 0;
}
