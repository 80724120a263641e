#include <stdbool.h>
#include <stdint.h>

#define RING_SIZE 256u
_Static_assert((RING_SIZE & (RING_SIZE - 1)) == 0, "RING_SIZE must be a power of two");

/* One ring, used from the main loop only. */
bool ring_put(uint8_t byte);
bool ring_get(uint8_t *byte);
