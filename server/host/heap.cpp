#include "server/host/heap.hpp"

#include <malloc.h>

namespace sandlot {

#ifdef __GLIBC__
void keep_large_blocks_apart() { mallopt(M_MMAP_THRESHOLD, 256 * 1024); }
void hand_back_free_pages() { malloc_trim(0); }
#else
void keep_large_blocks_apart() {}
void hand_back_free_pages() {}
#endif

}  // namespace sandlot
