#include "common/base/mirror_stream.hpp"

namespace sandlot {

void lengthen(Bytes& bytes, size_t size) {
  if (size <= bytes.size()) return;
  Bytes longer(std::max(size, 2 * bytes.size()));
  std::copy(bytes.begin(), bytes.end(), longer.begin());
  bytes = std::move(longer);
}

}  // namespace sandlot
