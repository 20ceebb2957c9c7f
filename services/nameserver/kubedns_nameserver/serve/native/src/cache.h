/* Keeps what Python has worked out, so that workers can answer with it. One cache is for geo and weighted
 * names (policy_cache.py), and another for forwarded replies (forwarded.h). */
#pragma once

#include "bytes.h"

typedef struct CacheEntry CacheEntry;

/* Lists the entries that are freed with a domain. All zeros is an empty list. An owner must not move. */
typedef struct {
    CacheEntry *newest;
} CacheOwner;

typedef struct {
    unsigned kind;
    unsigned type;
    Bytes context;
    Bytes subject;
    CacheOwner *owner; /* This gets a new entry, and may be NULL. It has no part in finding one. */
} CacheKey;

/* A set-associative cache that is bounded in bytes, and holds its entries' memory. It is empty with all zeros
 * but `max_bytes`. The core's lock guards it. */
typedef struct {
    size_t max_bytes;
    size_t used_bytes;
    CacheEntry **slots;
    size_t next_victim; /* A full cache empties its slots in turn, from this one on. */
} Cache;

/* The event loop's way to have a missing value computed and stored. Workers have none, and pass the query on.
 * `call` returns what cache_put() returned, or NO_BYTES if it failed. */
typedef struct {
    Bytes (*call)(void *argument, const CacheKey *key);
    void *argument;
} OnMiss;

/* Returns the value, which is valid until the cache next changes, or NO_BYTES. */
Bytes cache_get(const Cache *cache, const CacheKey *key);

/* Stores a copy of the value in place of any that the key had. Returns that copy, or NO_BYTES without memory.
 * Any earlier value may be freed, even one that the key points into. */
Bytes cache_put(Cache *cache, const CacheKey *key, Bytes value);

/* Frees the entries of one owner, at a cost that does not depend on the others. */
void cache_drop_owner(Cache *cache, CacheOwner *owner);

void cache_clear(Cache *cache);
