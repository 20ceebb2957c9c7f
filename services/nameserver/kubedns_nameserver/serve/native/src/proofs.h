/* What a reply from a signed zone adds for a query with DO, as in answer/proofs.py. */
#pragma once

#include "leaf.h"
#include "lookup.h"
#include "writer.h"

/* Each alias may come from a wildcard, which takes one link. The last name takes at most three. */
enum { MAX_REPLY_LINKS = MAX_CHAIN + 2 };

typedef struct {
    Link link;
    Bytes owner; /* `owner_buffer` holds this. */
    uint8_t owner_buffer[MAX_NAME_BYTES];
} NeededLink;

/* Adds signatures and NSEC3 links to one reply. Nothing is added for a domain that is not signed.
 *
 * Each step of an alias chain may need links, but they belong to the authority section. So they are
 * collected, each once, until proofs_add_links(). The writer points to their owners from then on. */
typedef struct {
    Writer *writer;
    Search *search; /* Its `needs_python` is set if a proof cannot be made here. */
    unsigned link_count;
    unsigned added_count; /* The reply has this many of the links. */
    NeededLink links[MAX_REPLY_LINKS];
} Proofs;

/* This does not clear `links`, which is large. */
static inline void proofs_init(Proofs *proofs, Writer *writer, Search *search) {
    proofs->writer = writer;
    proofs->search = search;
    proofs->link_count = 0;
    proofs->added_count = 0;
}

bool proofs_is_signed(const Proofs *proofs, const Match *match);

/* Adds a set of the match's node, or the part of it that a policy has chosen, with its signatures. */
void proofs_add_set(Proofs *proofs, Section section, Bytes owner, const Match *match, RRset chosen,
                    Necessity necessity);

void proofs_add_soa_signatures(Proofs *proofs, Section section, Bytes apex, uint32_t ttl);

/* Proves that the name does not exist, or that it lacks the type. */
void proofs_deny(Proofs *proofs, Bytes name, const Match *match);

/* Adds the cut's DS, or proves that it has none. */
void proofs_add_delegation(Proofs *proofs, const Match *cut);

/* Adds the links that have been collected. The answer section must be complete. */
void proofs_add_links(Proofs *proofs);
