#include <arm_neon.h>

#define VECTOR_CODE

#define VECTOR_BYTES 16

/* Moves at most one vector. */
static void move_part(uint8_t *to, const uint8_t *from, int64_t bytes) {
    if (bytes == VECTOR_BYTES) {
        vst1q_u8(to, vld1q_u8(from));
        return;
    }
    if (bytes >= 8) vst1_u8(to, vld1_u8(from));
    for (int64_t b = bytes / 8 * 8; b < bytes; b++) to[b] = from[b];
}

#define ZIP(half, bits, a, b) \
    vreinterpretq_u8_u##bits(vzip##half##q_u##bits(vreinterpretq_u##bits##_u8(a), vreinterpretq_u##bits##_u8(b)))

/* Writes two vectors: the elements of one vector at `first` and of one at `second`, in turn. */
static void interleave(uint8_t *to, const uint8_t *first, const uint8_t *second, int element_bytes) {
    uint8x16_t a = vld1q_u8(first), b = vld1q_u8(second), low, high;
    switch (element_bytes) {
    case 1: low = vzip1q_u8(a, b), high = vzip2q_u8(a, b); break;
    case 2: low = ZIP(1, 16, a, b), high = ZIP(2, 16, a, b); break;
    case 4: low = ZIP(1, 32, a, b), high = ZIP(2, 32, a, b); break;
    default: low = ZIP(1, 64, a, b), high = ZIP(2, 64, a, b);
    }
    vst1q_u8(to, low);
    vst1q_u8(to + VECTOR_BYTES, high);
}
