#include "random.h"

/* Each thread takes its seed from this sequence, atomically, at its first draw. */
static uint64_t last_thread_seed;
static const uint64_t THREAD_SEED_STEP = 0xD1B54A32D192ED03;

/* These are the constants of SplitMix64. */
static const uint64_t STATE_STEP = 0x9E3779B97F4A7C15;
static const uint64_t FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9;
static const uint64_t SECOND_MULTIPLIER = 0x94D049BB133111EB;

static __thread uint64_t thread_state;

void random_init(uint64_t seed) {
    last_thread_seed = seed;
}

void random_seed_thread(uint64_t seed) {
    thread_state = seed;
}

double random_fraction(void) {
    uint64_t state = thread_state;
    if (state == 0) {
        state = __atomic_add_fetch(&last_thread_seed, THREAD_SEED_STEP, __ATOMIC_RELAXED);
    }
    state += STATE_STEP;
    thread_state = state;

    uint64_t bits = (state ^ (state >> 30)) * FIRST_MULTIPLIER;
    bits = (bits ^ (bits >> 27)) * SECOND_MULTIPLIER;
    bits ^= bits >> 31;
    return (bits >> 11) * 0x1p-53; /* A double holds 53 bits. */
}
