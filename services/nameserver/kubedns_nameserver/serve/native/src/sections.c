#include "sections.h"

#include "names.h"

#include <stdlib.h>

/* The hosts that one set names, in the order of its records. */
typedef struct {
    size_t count;
    Bytes names[MAX_ADDITIONAL_HOSTS];
} Hosts;

static bool contains_name(const Bytes *names, size_t count, Bytes name) {
    for (size_t i = 0; i < count; i++) {
        if (bytes_equal(names[i], name)) {
            return true;
        }
    }
    return false;
}

/* Tells whether what the match has found gets signatures and proofs. */
static bool is_signed(const Reply *reply, const Match *match) {
    return reply->proofs && proofs_is_signed(reply->proofs, match);
}

/* Adds the NSEC3 links that the reply has needed so far, which come last in the authority section. */
static void end_authority(Reply *reply) {
    if (reply->proofs) {
        proofs_add_links(reply->proofs);
    }
}

/* Returns this client's records of that type. They are valid until the next call. The node may be absent. */
static RRset choose_rrset(Reply *reply, Bytes node, unsigned type) {
    if (!node.data || !(node_flags(node) & NODE_HAS_POLICY)) {
        return node_rrset(node, type);
    }
    uint8_t buffer[IPV6_BYTES];
    const Edns *edns = &reply->query->edns;
    Bytes subnet = edns_subnet_address(edns, buffer);
    unsigned subnet_prefix = subnet.data ? edns->subnet.data[SUBNET_PREFIX_AT] : 0;
    Chooser chooser = {
        .cache = reply->policy_cache,
        .on_miss = reply->on_miss,
        .owner = reply->policy_entries,
        .views = &reply->search.zone->views,
        .client = {.source = reply->client_address, .subnet = subnet, .subnet_prefix = subnet_prefix},
        .room = writer_free_bytes(&reply->writer),
    };
    if (!candidates_choose(&chooser, node, type, &reply->choice)) {
        reply->needs_python = true;
        return NO_RRSET;
    }
    if (type == TYPE_ANY && reply->choice.rrset.count == 0) {
        reply->needs_python = true; /* Python looks for another set. */
    }
    if (reply->choice.scope > reply->scope) {
        reply->scope = reply->choice.scope;
    }
    return reply->choice.rrset;
}

/* Only a view can have addresses of a type that the node has no set of. */
static RRset choose_host_addresses(Reply *reply, Bytes node, unsigned type) {
    if (reply->search.zone->views.count == 0 && node_rrset(node, type).count == 0) {
        return NO_RRSET;
    }
    return choose_rrset(reply, node, type);
}

static void add_addresses_of_type(Reply *reply, Bytes host, Bytes node, unsigned type, Necessity necessity) {
    RRset addresses = choose_host_addresses(reply, node, type);
    if (addresses.count > 0) {
        writer_add(&reply->writer, SECTION_ADDITIONAL, host, addresses, necessity);
    }
}

static void add_addresses(Reply *reply, Bytes host, Bytes node, Necessity necessity) {
    add_addresses_of_type(reply, host, node, TYPE_A, necessity);
    add_addresses_of_type(reply, host, node, TYPE_AAAA, necessity);
}

static void add_signed_addresses(Reply *reply, Bytes host, const Match *match, unsigned type) {
    /* Those of a wildcard would need a link, and it is too late for that. */
    if (match->reason != MATCH_EXACT) {
        return;
    }
    RRset addresses = choose_host_addresses(reply, match->node, type);
    if (addresses.count > 0) {
        proofs_add_set(reply->proofs, SECTION_ADDITIONAL, host, match, addresses, SET_OPTIONAL);
    }
}

/* Adds the addresses of each host once, if there is room. `type` is that of the set which names the hosts. */
static void add_optional_hosts(Reply *reply, const Hosts *hosts, unsigned type) {
    for (size_t i = 0; i < hosts->count; i++) {
        Bytes host = hosts->names[i];
        if (contains_name(hosts->names, i, host)) {
            continue;
        }
        Match match = lookup_in_zone(&reply->search, host, TYPE_A);
        bool has_node = match.reason == MATCH_EXACT || match.reason == MATCH_WILDCARD;
        if (has_node && is_signed(reply, &match)) {
            add_signed_addresses(reply, host, &match, TYPE_A);
            add_signed_addresses(reply, host, &match, TYPE_AAAA);
        } else if (has_node) {
            add_addresses(reply, host, match.node, SET_OPTIONAL);
        } else if (match.reason == MATCH_DELEGATED && type == TYPE_NS) {
            /* Glue below a cut is given only for a name server. */
            add_addresses(reply, host, lookup_node(&reply->search, host), SET_OPTIONAL);
        }
    }
}

static void list_hosts(RRset rrset, Hosts *hosts) {
    hosts->count = rrset.count < MAX_ADDITIONAL_HOSTS ? rrset.count : MAX_ADDITIONAL_HOSTS;
    const uint8_t *record = rrset.records.data;
    for (size_t i = 0; i < hosts->count; i++) {
        hosts->names[i] = bytes_skip(record_rdata(record), type_name_offset(rrset.type));
        record = record_next(record);
    }
}

/* Orders names as Python orders bytes. No name starts with another, so the common length decides. */
static int compare_names(const void *left, const void *right) {
    const Bytes *a = left;
    const Bytes *b = right;
    return memcmp(a->data, b->data, a->size < b->size ? a->size : b->size);
}

static void add_referral(Reply *reply, const Match *cut) {
    RRset servers = node_rrset(cut->node, TYPE_NS);
    if (servers.count == 0 || servers.count > MAX_ADDITIONAL_HOSTS) {
        reply->needs_python = true;
        return;
    }
    writer_add(&reply->writer, SECTION_AUTHORITY, cut->owner, servers, SET_REQUIRED);
    if (reply->proofs) {
        proofs_add_delegation(reply->proofs, cut);
        end_authority(reply);
    }

    Hosts hosts;
    list_hosts(servers, &hosts);
    Hosts outside;
    outside.count = 0;
    for (size_t i = 0; i < hosts.count; i++) {
        Bytes host = hosts.names[i];
        if (name_is_within(host, cut->owner)) {
            /* RFC 9471: this glue is required, so a reply without room for it is truncated. */
            add_addresses(reply, host, lookup_node(&reply->search, host), SET_REQUIRED);
        } else {
            outside.names[outside.count] = host;
            outside.count++;
        }
    }
    qsort(outside.names, outside.count, sizeof(Bytes), compare_names);
    add_optional_hosts(reply, &outside, TYPE_NS);
}

static void add_soa(Reply *reply, Section section, Bytes apex, RRset soa, uint32_t ttl) {
    writer_add_with_ttl(&reply->writer, section, apex, soa, ttl, SET_REQUIRED);
    if (reply->proofs) {
        proofs_add_soa_signatures(reply->proofs, section, apex, ttl);
    }
}

static void add_to_answer(Reply *reply, const Match *match, Bytes name, RRset rrset) {
    if (reply->proofs) {
        proofs_add_set(reply->proofs, SECTION_ANSWER, name, match, rrset, SET_REQUIRED);
    } else {
        writer_add(&reply->writer, SECTION_ANSWER, name, rrset, SET_REQUIRED);
    }
}

/* Ends the reply with the set that was asked for. */
static void add_answer(Reply *reply, const Match *match, Bytes name, RRset rrset) {
    if (rrset.type != TYPE_SOA) {
        add_to_answer(reply, match, name, rrset);
    } else if (rrset.count == 1 && match->reason == MATCH_EXACT) {
        add_soa(reply, SECTION_ANSWER, name, rrset, rrset_ttl(rrset));
    } else {
        reply->needs_python = true; /* Only a damaged zone has such an SOA. */
    }
    end_authority(reply);
    if (type_has_host(rrset.type) && !reply->writer.truncated) {
        Hosts hosts;
        list_hosts(rrset, &hosts);
        add_optional_hosts(reply, &hosts, rrset.type);
    }
}

/* Returns the rcode of a reply without proofs. It is NOERROR for every name that exists. */
static unsigned negative_rcode(const Reply *reply, const Match *match, Bytes name) {
    if (match->reason != MATCH_NO_NAME) {
        return RCODE_NOERROR;
    }
    /* RFC 8020: NXDOMAIN denies all names below as well, and another of our zones may lie there. */
    const Domain *domain = domains_get(reply->search.domains, name);
    return (domain && domain->has_domain_below) ? RCODE_NOERROR : RCODE_NXDOMAIN;
}

/* Ends the reply at a name that has neither the type nor an alias, and returns the rcode. */
static unsigned add_negative(Reply *reply, const Match *match, Bytes name) {
    RRset soa = lookup_soa(&reply->search, match->apex);
    if (soa.count > 0) {
        add_soa(reply, SECTION_AUTHORITY, match->apex, soa, soa_negative_ttl(soa));
    }
    if (reply->proofs) {
        proofs_deny(reply->proofs, name, match);
        end_authority(reply);
    }
    if (is_signed(reply, match)) {
        /* A validator rejects an rcode that differs from the proof. */
        return match->reason == MATCH_NO_NAME ? RCODE_NXDOMAIN : RCODE_NOERROR;
    }
    return negative_rcode(reply, match, name);
}

/* Writes any reply that starts with the match, and returns the rcode of its last name (RFC 6604). */
static unsigned follow_chain(Reply *reply, Match match) {
    Bytes name = reply->query->name;
    unsigned type = reply->query->type;
    Bytes chain[MAX_CHAIN];
    size_t chain_length = 0;
    reply->authoritative = match.reason != MATCH_DELEGATED;
    writer_start_compression(&reply->writer, name);
    while (true) {
        chain[chain_length] = name;
        chain_length++;
        if (match.reason == MATCH_DELEGATED) {
            add_referral(reply, &match);
            return RCODE_NOERROR;
        }
        RRset found = choose_rrset(reply, match.node, type);
        if (found.count > 0) {
            add_answer(reply, &match, name, found);
            return RCODE_NOERROR;
        }
        RRset alias = node_rrset(match.node, TYPE_CNAME);
        if (alias.count == 0) {
            return add_negative(reply, &match, name);
        }
        add_to_answer(reply, &match, name, alias);

        name = record_rdata(alias.records.data);
        bool alias_is_answer = type == TYPE_CNAME || type == TYPE_ANY;
        if (alias_is_answer || chain_length == MAX_CHAIN || contains_name(chain, chain_length, name)) {
            end_authority(reply);
            return RCODE_NOERROR;
        }
        match = lookup_in_zone(&reply->search, name, type);
        if (match.reason == MATCH_NONE) {
            if (reply->wants_whole_chain) {
                reply->needs_python = true;
            }
            end_authority(reply);
            return RCODE_NOERROR;
        }
    }
}

/* Answers with the set as it is stored, unless it needs a serial or additional records, or does not fit. */
static inline bool try_stored_answer(Reply *reply, RRset rrset) {
    if (rrset.count == 0 || rrset.type == TYPE_SOA || type_has_host(rrset.type)) {
        return false;
    }
    return writer_copy_answer(&reply->writer, rrset);
}

static bool try_stored_negative(Reply *reply, Bytes apex) {
    RRset soa = lookup_soa(&reply->search, apex);
    return soa.count > 0 && writer_copy_negative_soa(&reply->writer, apex, soa);
}

/* Most replies are one stored set, which needs no compression. Returns false for any other reply. */
static bool try_stored_reply(Reply *reply, const Match *match) {
    if (match->reason == MATCH_NO_NAME) {
        return try_stored_negative(reply, match->apex);
    }
    if (match->reason == MATCH_DELEGATED || (node_flags(match->node) & NODE_HAS_POLICY)) {
        return false;
    }
    RRset rrset = node_rrset(match->node, reply->query->type);
    if (rrset.count > 0) {
        return try_stored_answer(reply, rrset);
    }
    if (node_flags(match->node) & NODE_HAS_CNAME) {
        return false;
    }
    return try_stored_negative(reply, match->apex);
}

/* Answers with the addresses of a node that has a policy and no other flag. Returns false if it has none. */
static bool try_chosen_answer(Reply *reply, Bytes node) {
    RRset addresses = choose_rrset(reply, node, reply->query->type);
    if (addresses.count == 0) {
        return false;
    }
    /* A second draw would favour the groups that fit. */
    reply->writer.truncated = !writer_copy_answer(&reply->writer, addresses);
    return true;
}

static unsigned fill_with_proofs(Reply *reply, const Domain *domain) {
    Match match = lookup(&reply->search, domain, reply->query->name, reply->query->type);
    if (reply->search.needs_python) {
        return RCODE_NOERROR;
    }
    Proofs proofs;
    proofs_init(&proofs, &reply->writer, &reply->search);
    reply->proofs = &proofs;
    unsigned rcode = follow_chain(reply, match);
    reply->proofs = NULL;
    return rcode;
}

unsigned sections_fill(Reply *reply, const Domain *domain) {
    const Query *query = reply->query;
    if (query->edns.dnssec_ok && domain->zone->soa_signatures) {
        return fill_with_proofs(reply, domain);
    }

    /* A node without flags can be answered from with no look at the names above it. */
    Bytes node = lookup_node(&reply->search, query->name);
    if (node.data && node_flags(node) == 0 && try_stored_answer(reply, node_rrset(node, query->type))) {
        return RCODE_NOERROR;
    }
    bool asks_for_addresses = type_is_address(query->type);
    if (node.data && node_flags(node) == NODE_HAS_POLICY && asks_for_addresses &&
        try_chosen_answer(reply, node)) {
        return RCODE_NOERROR;
    }

    Match match = lookup(&reply->search, domain, query->name, query->type);
    if (reply->search.needs_python) {
        return RCODE_NOERROR;
    }
    if (try_stored_reply(reply, &match)) {
        return negative_rcode(reply, &match, query->name);
    }
    return follow_chain(reply, match);
}
