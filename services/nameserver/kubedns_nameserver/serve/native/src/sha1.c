#include "sha1.h"

enum {
    WORD_BYTES = 4,
    BLOCK_WORDS = 16,
    BLOCK_BYTES = BLOCK_WORDS * WORD_BYTES,
    STATE_WORDS = SHA1_BYTES / WORD_BYTES,
    ROUNDS = 80,
    LENGTH_BYTES = 8, /* The last block ends in the message's number of bits. */
};

static uint32_t rotate_left(uint32_t word, int bits) {
    return (word << bits) | (word >> (32 - bits));
}

/* Returns the sum of the round's function and its constant. */
static inline uint32_t mix(unsigned round, uint32_t b, uint32_t c, uint32_t d) {
    if (round < 20) {
        return ((b & c) | (~b & d)) + 0x5A827999;
    }
    if (round < 40) {
        return (b ^ c ^ d) + 0x6ED9EBA1;
    }
    if (round < 60) {
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
    }
    return (b ^ c ^ d) + 0xCA62C1D6;
}

static void compress(uint32_t state[STATE_WORDS], const uint8_t *block) {
    uint32_t words[ROUNDS];
    uint32_t a = state[0];
    uint32_t b = state[1];
    uint32_t c = state[2];
    uint32_t d = state[3];
    uint32_t e = state[4];
    /* Unrolling takes the branches out of the rounds. */
#pragma GCC unroll 80
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (round < BLOCK_WORDS) {
            words[round] = read_u32(block + round * WORD_BYTES);
        } else {
            uint32_t earlier = words[round - 3] ^ words[round - 8] ^ words[round - 14] ^ words[round - 16];
            words[round] = rotate_left(earlier, 1);
        }
        uint32_t next = rotate_left(a, 5) + mix(round, b, c, d) + e + words[round];
        e = d;
        d = c;
        c = rotate_left(b, 30);
        b = a;
        a = next;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
}

void sha1(Bytes message, uint8_t digest[SHA1_BYTES]) {
    uint32_t state[STATE_WORDS] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    Bytes rest = message;
    for (; rest.size >= BLOCK_BYTES; rest = bytes_skip(rest, BLOCK_BYTES)) {
        compress(state, rest.data);
    }
    uint8_t block[BLOCK_BYTES] = {0};
    memcpy(block, rest.data, rest.size);
    block[rest.size] = 0x80; /* The padding starts with a single 1 bit. */
    if (rest.size >= BLOCK_BYTES - LENGTH_BYTES) {
        compress(state, block);
        memset(block, 0, sizeof block);
    }
    uint64_t bits = (uint64_t)message.size * 8;
    write_u32(block + BLOCK_BYTES - LENGTH_BYTES, bits >> 32);
    write_u32(block + BLOCK_BYTES - WORD_BYTES, bits);
    compress(state, block);

    for (size_t i = 0; i < STATE_WORDS; i++) {
        write_u32(digest + i * WORD_BYTES, state[i]);
    }
}
