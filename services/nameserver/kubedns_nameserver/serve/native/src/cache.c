#include "cache.h"

#include "hash.h"

#include <stdlib.h>

/* A key's hash chooses one of the sets. A set has a few entries, the newest first. */
enum {
    CACHE_SETS = 1 << 16,
    CACHE_WAYS = 4,
    CACHE_SLOTS = CACHE_SETS * CACHE_WAYS,
};

/* An entry is one allocation. `bytes` holds the key's context, then its subject, then the value. */
struct CacheEntry {
    CacheEntry *older; /* This is the next entry of the same owner. */
    CacheEntry **link; /* This pointer of the owner's list leads here. It is NULL without an owner. */
    uint64_t hash;
    unsigned kind;
    unsigned type;
    size_t context_size;
    size_t subject_size;
    size_t total_size;
    uint8_t bytes[];
};

/* Without the factor, swapping context and subject would give the same hash. A kind takes two bits. */
static uint64_t hash_key(const CacheKey *key) {
    return hash_seeded(key->subject) + 3 * hash_seeded(key->context) + ((key->type << 2) | key->kind);
}

static CacheEntry **set_of(const Cache *cache, uint64_t hash) {
    return &cache->slots[(hash % CACHE_SETS) * CACHE_WAYS];
}

static bool entry_has_key(const CacheEntry *entry, const CacheKey *key) {
    Bytes context = {entry->bytes, entry->context_size};
    Bytes subject = {entry->bytes + entry->context_size, entry->subject_size};
    return entry->kind == key->kind && entry->type == key->type && bytes_equal(context, key->context) &&
           bytes_equal(subject, key->subject);
}

static Bytes entry_value(const CacheEntry *entry) {
    return bytes_skip((Bytes){entry->bytes, entry->total_size}, entry->context_size + entry->subject_size);
}

static CacheEntry *entry_new(const CacheKey *key, Bytes value) {
    size_t key_size = key->context.size + key->subject.size;
    CacheEntry *entry = malloc(sizeof(CacheEntry) + key_size + value.size);
    if (!entry) {
        return NULL;
    }
    *entry = (CacheEntry){
        .hash = hash_key(key),
        .kind = key->kind,
        .type = key->type,
        .context_size = key->context.size,
        .subject_size = key->subject.size,
        .total_size = key_size + value.size,
    };
    memcpy(entry->bytes, key->context.data, key->context.size);
    memcpy(entry->bytes + key->context.size, key->subject.data, key->subject.size);
    memcpy(entry->bytes + key_size, value.data, value.size);
    return entry;
}

static size_t entry_size(const CacheEntry *entry) {
    return sizeof(CacheEntry) + entry->total_size;
}

static void give_to_owner(CacheEntry *entry, CacheOwner *owner) {
    entry->older = owner->newest;
    if (entry->older) {
        entry->older->link = &entry->older;
    }
    entry->link = &owner->newest;
    owner->newest = entry;
}

static void empty_slot(Cache *cache, CacheEntry **slot) {
    CacheEntry *entry = *slot;
    if (!entry) {
        return;
    }
    if (entry->link) {
        *entry->link = entry->older;
    }
    if (entry->older) {
        entry->older->link = entry->link;
    }
    cache->used_bytes -= entry_size(entry);
    free(entry);
    *slot = NULL;
}

/* Returns the slot that has the key, or NULL. */
static CacheEntry **find_slot(const Cache *cache, const CacheKey *key) {
    if (!cache->slots) {
        return NULL;
    }
    uint64_t hash = hash_key(key);
    CacheEntry **set = set_of(cache, hash);
    for (size_t way = 0; way < CACHE_WAYS; way++) {
        if (set[way] && set[way]->hash == hash && entry_has_key(set[way], key)) {
            return &set[way];
        }
    }
    return NULL;
}

/* Puts the entry first in its set. The oldest entry goes, unless the set has an empty slot. */
static void insert(Cache *cache, CacheEntry *entry) {
    CacheEntry **set = set_of(cache, entry->hash);
    size_t way = 0;
    while (set[way] && way < CACHE_WAYS - 1) {
        way++;
    }
    empty_slot(cache, &set[way]);
    memmove(set + 1, set, way * sizeof *set);
    set[0] = entry;
    cache->used_bytes += entry_size(entry);
}

Bytes cache_get(const Cache *cache, const CacheKey *key) {
    CacheEntry **slot = find_slot(cache, key);
    return slot ? entry_value(*slot) : NO_BYTES;
}

Bytes cache_put(Cache *cache, const CacheKey *key, Bytes value) {
    if (!cache->slots) {
        cache->slots = calloc(CACHE_SLOTS, sizeof(CacheEntry *));
    }
    /* The key is copied before anything is freed, because it may point into another entry. */
    CacheEntry *entry = entry_new(key, value);
    if (!entry || !cache->slots || entry_size(entry) > cache->max_bytes) {
        free(entry);
        return NO_BYTES;
    }
    CacheEntry **replaced = find_slot(cache, key);
    if (replaced) {
        empty_slot(cache, replaced);
    }
    while (cache->used_bytes + entry_size(entry) > cache->max_bytes) {
        empty_slot(cache, &cache->slots[cache->next_victim]);
        cache->next_victim = (cache->next_victim + 1) % CACHE_SLOTS;
    }
    insert(cache, entry);
    if (key->owner) {
        give_to_owner(entry, key->owner);
    }
    return entry_value(entry);
}

void cache_drop_owner(Cache *cache, CacheOwner *owner) {
    while (owner->newest) {
        CacheEntry **slot = set_of(cache, owner->newest->hash);
        while (*slot != owner->newest) {
            slot++;
        }
        empty_slot(cache, slot);
    }
}

void cache_clear(Cache *cache) {
    for (size_t i = 0; cache->used_bytes > 0; i++) {
        empty_slot(cache, &cache->slots[i]);
    }
    free(cache->slots);
    cache->slots = NULL;
}
