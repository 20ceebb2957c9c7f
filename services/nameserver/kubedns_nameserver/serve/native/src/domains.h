/* The table that says which zone answers for which domain, as in answer/catalog.py. */
#pragma once

#include "cache.h"
#include "chain.h"
#include "wire.h"
#include "zone.h"

/* A served domain, or an ancestor of one. The table owns it. Workers change only its counters, atomically. */
typedef struct Domain {
    struct Domain *next;       /* This is the next domain of the same bucket. */
    bool is_served;            /* The name is in Catalog.domains. */
    bool has_domain_below;     /* The name is in Catalog.above. */
    bool is_stub;              /* Its names are forwarded. */
    const Zone *zone;          /* If this is NULL, only Python has the domain's records. */
    void *zone_owner;          /* This reference to a Python capsule keeps `zone` alive. */
    Chain chain;               /* This belongs to `zone`. It is all zeros unless that is signed. */
    CacheOwner policy_entries; /* Its queries have added these to the policy cache. */
    uint64_t replies_by_rcode[RCODE_NXDOMAIN + 1];
    size_t name_size;
    uint8_t name[];
} Domain;

/* A hash table whose buckets are linked lists. All zeros is an empty table. The core's lock guards it. */
typedef struct {
    Domain **buckets;
    size_t bucket_mask; /* The number of buckets is a power of two, and this is one less. */
    size_t count;
} Domains;

/* Returns the entry of exactly that name, or NULL. */
Domain *domains_get(const Domains *domains, Bytes name);

/* Returns the longest served domain that holds the name, or NULL. */
Domain *domains_closest(const Domains *domains, Bytes name);

/* Returns the entry of that name, which is made if there is none. Returns NULL without memory. */
Domain *domains_add(Domains *domains, Bytes name);

/* Frees the entry. The caller has released its `zone_owner`. */
void domains_remove(Domains *domains, Domain *domain);

/* Frees all entries, and calls `release` with the `zone_owner` of each. */
void domains_clear(Domains *domains, void (*release)(void *zone_owner));
