#include "ring.h"

static uint8_t data[RING_SIZE];
static uint32_t head, tail, count;

bool ring_put(uint8_t byte) {
    if (count == RING_SIZE) return false;
    data[head] = byte;
    head = (head + 1) % RING_SIZE;
    count++;
    return true;
}

bool ring_get(uint8_t *byte) {
    if (count == 0) return false;
    *byte = data[tail];
    tail = (tail + 1) % RING_SIZE;
    count--;
    return true;
}
