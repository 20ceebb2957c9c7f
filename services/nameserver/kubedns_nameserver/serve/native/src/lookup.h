/* The search of RFC 1034 section 4.3.2, as in answer/lookup.py. */
#pragma once

#include "domains.h"
#include "node.h"

/* The zone from which one query is answered. It lives for that query. */
typedef struct {
    const Domains *domains;
    const Zone *zone;
    bool needs_python; /* A search met something that only Python handles. This is never reset. */
} Search;

typedef enum {
    MATCH_NONE, /* The name is outside the zone, or the search needs Python. */
    MATCH_EXACT,
    MATCH_WILDCARD,
    MATCH_DELEGATED,
    MATCH_NO_NAME,
} MatchReason;

typedef struct {
    MatchReason reason;
    Bytes owner; /* This is the closest name that exists, which for a delegation is the cut. */
    Bytes node;  /* This belongs to the name, the wildcard or the cut. Otherwise it is absent. */
    Bytes apex;  /* This is the apex of the closest zone, which may be a nested one. */
} Match;

/* Returns the node of exactly that name, or NO_BYTES. */
static inline Bytes lookup_node(Search *search, Bytes name) {
    Bytes node = zone_get(search->zone, name);
    if (node.data && (node_flags(node) & NODE_NEEDS_PYTHON)) {
        search->needs_python = true;
    }
    return node;
}

/* Walks down from the domain to the name, which must be within it. */
Match lookup(Search *search, const Domain *domain, Bytes name, unsigned type);

/* Looks up any name. One outside this zone gets MATCH_NONE: another tenant's data never joins an answer. */
Match lookup_in_zone(Search *search, Bytes name, unsigned type);

/* Returns the domain that answers for the DS of a domain's apex: one above it that delegates it goes first.
 * Returns NULL if only Python can tell. */
Domain *lookup_ds_domain(const Domains *domains, Domain *domain);

/* Returns the SOA of an apex. Unless there is exactly one, it returns NO_RRSET and sets `needs_python`. */
static inline RRset lookup_soa(Search *search, Bytes apex) {
    RRset soa = node_rrset(lookup_node(search, apex), TYPE_SOA);
    if (soa.count != 1) {
        search->needs_python = true;
        return NO_RRSET;
    }
    return soa;
}
