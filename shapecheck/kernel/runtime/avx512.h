#include <immintrin.h>

#define VECTOR_CODE __attribute__((target("avx512f,avx512bw")))

#define VECTOR_BYTES 64

#define CPU_IS_ABLE (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))

/* Moves at most one vector. */
VECTOR_CODE static void move_part(uint8_t *to, const uint8_t *from, int64_t bytes) {
    __mmask64 mask = UINT64_MAX >> (VECTOR_BYTES - bytes);
    _mm512_mask_storeu_epi8(to, mask, _mm512_maskz_loadu_epi8(mask, from));
}

/* Writes two vectors: the elements of one vector at `first` and of one at `second`, in turn. */
VECTOR_CODE static void interleave(uint8_t *to, const uint8_t *first, const uint8_t *second, int element_bytes) {
    __m512i a = _mm512_loadu_si512(first), b = _mm512_loadu_si512(second), low, high;
    switch (element_bytes) {
    case 1: low = _mm512_unpacklo_epi8(a, b), high = _mm512_unpackhi_epi8(a, b); break;
    case 2: low = _mm512_unpacklo_epi16(a, b), high = _mm512_unpackhi_epi16(a, b); break;
    case 4: low = _mm512_unpacklo_epi32(a, b), high = _mm512_unpackhi_epi32(a, b); break;
    default: low = _mm512_unpacklo_epi64(a, b), high = _mm512_unpackhi_epi64(a, b);
    }
    /* The unpacks work within 128-bit lanes, which are put in order here. */
    __m512i front = _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), back = _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15);
    _mm512_storeu_si512(to, _mm512_permutex2var_epi64(low, front, high));
    _mm512_storeu_si512(to + VECTOR_BYTES, _mm512_permutex2var_epi64(low, back, high));
}
