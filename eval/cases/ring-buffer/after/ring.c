#include "ring.h"

static uint8_t data[RING_SIZE];
static uint32_t head, tail;

bool ring_put(uint8_t byte) {
    if (head - tail == RING_SIZE) return false;
    data[head++ & (RING_SIZE - 1)] = byte;
    return true;
}

bool ring_get(uint8_t *byte) {
    if (head == tail) return false;
    *byte = data[tail++ & (RING_SIZE - 1)];
    return true;
}
