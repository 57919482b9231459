#include <arm_sve.h>
#include <sys/auxv.h>
#include <sys/prctl.h>

#define VECTOR_CODE

#define VECTOR_BYTES ((int64_t)svcntb())

#define CPU_IS_ABLE (getauxval(AT_HWCAP) & HWCAP_SVE)

/* Linux, and qemu in its place, rounds a length that the CPU lacks down to one that it has. */
static bool set_vector_bits(int64_t bits) {
    int set = prctl(PR_SVE_SET_VL, bits / 8);
    return set >= 0 && (set & PR_SVE_VL_LEN_MASK) == bits / 8;
}

/* A call, so that the compiler cannot reuse a length that it read before the length changed. */
__attribute__((noinline)) static int64_t vscale(void) {
    __asm__ volatile("");
    return VECTOR_BYTES / 16;
}

/* Moves at most one vector. */
static void move_part(uint8_t *to, const uint8_t *from, int64_t bytes) {
    svbool_t active = svwhilelt_b8_s64(0, bytes);
    svst1_u8(active, to, svld1_u8(active, from));
}

#define ZIP(half, bits, a, b) svreinterpret_u8(svzip##half(svreinterpret_u##bits(a), svreinterpret_u##bits(b)))

/* Writes two vectors: the elements of one vector at `first` and of one at `second`, in turn. */
static void interleave(uint8_t *to, const uint8_t *first, const uint8_t *second, int element_bytes) {
    svbool_t all = svptrue_b8();
    svuint8_t a = svld1_u8(all, first), b = svld1_u8(all, second), low, high;
    switch (element_bytes) {
    case 1: low = svzip1(a, b), high = svzip2(a, b); break;
    case 2: low = ZIP(1, 16, a, b), high = ZIP(2, 16, a, b); break;
    case 4: low = ZIP(1, 32, a, b), high = ZIP(2, 32, a, b); break;
    default: low = ZIP(1, 64, a, b), high = ZIP(2, 64, a, b);
    }
    svst1_u8(all, to, low);
    svst1_u8(all, to + VECTOR_BYTES, high);
}
