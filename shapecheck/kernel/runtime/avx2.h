#include <immintrin.h>

#define VECTOR_CODE __attribute__((target("avx2")))

#define VECTOR_BYTES 32

#define CPU_IS_ABLE __builtin_cpu_supports("avx2")

/* Moves at most one vector. AVX2 has masks for groups of four bytes only. */
VECTOR_CODE static void move_part(uint8_t *to, const uint8_t *from, int64_t bytes) {
    if (bytes == VECTOR_BYTES) {
        _mm256_storeu_si256((__m256i *)to, _mm256_loadu_si256((const __m256i *)from));
        return;
    }
    __m256i mask = _mm256_cmpgt_epi32(_mm256_set1_epi32(bytes / 4), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    _mm256_maskstore_epi32((int *)to, mask, _mm256_maskload_epi32((const int *)from, mask));
    for (int64_t b = bytes / 4 * 4; b < bytes; b++) to[b] = from[b];
}

/* Writes two vectors: the elements of one vector at `first` and of one at `second`, in turn. */
VECTOR_CODE static void interleave(uint8_t *to, const uint8_t *first, const uint8_t *second, int element_bytes) {
    __m256i a = _mm256_loadu_si256((const __m256i *)first), b = _mm256_loadu_si256((const __m256i *)second);
    __m256i low, high;
    switch (element_bytes) {
    case 1: low = _mm256_unpacklo_epi8(a, b), high = _mm256_unpackhi_epi8(a, b); break;
    case 2: low = _mm256_unpacklo_epi16(a, b), high = _mm256_unpackhi_epi16(a, b); break;
    case 4: low = _mm256_unpacklo_epi32(a, b), high = _mm256_unpackhi_epi32(a, b); break;
    default: low = _mm256_unpacklo_epi64(a, b), high = _mm256_unpackhi_epi64(a, b);
    }
    /* The unpacks work within 128-bit lanes, which are put in order here. */
    _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(low, high, 0x31));
}
