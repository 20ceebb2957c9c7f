#include "signatures.h"

#include "blake2b.h"

#include <stdlib.h>

/* A node holds the signatures of a part of a set under this type, after a record with the part's id. */
enum { TYPE_VARIANT = TYPE_MAILB };

/* An RRSIG's data starts with the type that it covers, and so does a variant's id. */
enum {
    COVERED_TYPE_BYTES = 2,
    VARIANT_ID_BYTES = COVERED_TYPE_BYTES + DIGEST_HASH_BYTES,
};

/* Returns the first set of that type whose first record's data starts with the prefix. */
static inline RRset find_set(Bytes node, unsigned type, Bytes prefix) {
    size_t at = NODE_FLAGS_BYTES;
    while (at < node.size) {
        RRset rrset = node_rrset_at(node, at);
        if (rrset.type == type && bytes_start_with(record_rdata(rrset.records.data), prefix)) {
            return rrset;
        }
        at += SET_HEAD_BYTES + rrset.records.size;
    }
    return NO_RRSET;
}

static int compare_ipv4(const void *left, const void *right) {
    return memcmp(left, right, IPV4_BYTES);
}

static int compare_ipv6(const void *left, const void *right) {
    return memcmp(left, right, IPV6_BYTES);
}

static void write_variant_id(RRset addresses, uint8_t id[VARIANT_ID_BYTES]) {
    size_t address_size = type_address_size(addresses.type);
    uint8_t sorted[MAX_VARIANT_BYTES];
    const uint8_t *record = addresses.records.data;
    for (unsigned i = 0; i < addresses.count; i++) {
        memcpy(sorted + i * address_size, record_rdata(record).data, address_size);
        record = record_next(record);
    }
    qsort(sorted, addresses.count, address_size, addresses.type == TYPE_A ? compare_ipv4 : compare_ipv6);
    write_u16(id, addresses.type);
    blake2b((Bytes){sorted, addresses.count * address_size}, id + COVERED_TYPE_BYTES);
}

RRset signatures_of_set(Bytes node, unsigned type) {
    uint8_t covered[COVERED_TYPE_BYTES];
    write_u16(covered, type);
    return find_set(node, TYPE_RRSIG, (Bytes){covered, sizeof covered});
}

bool signatures_have_variants(Bytes node) {
    return node_rrset(node, TYPE_VARIANT).count > 0;
}

bool signatures_cover_same(RRset a, RRset b) {
    uint8_t id_of_a[VARIANT_ID_BYTES];
    uint8_t id_of_b[VARIANT_ID_BYTES];
    write_variant_id(a, id_of_a);
    write_variant_id(b, id_of_b);
    return memcmp(id_of_a, id_of_b, VARIANT_ID_BYTES) == 0;
}

RRset signatures_of_variant(Bytes node, RRset addresses) {
    uint8_t id[VARIANT_ID_BYTES];
    write_variant_id(addresses, id);
    RRset variant = find_set(node, TYPE_VARIANT, (Bytes){id, sizeof id});
    return variant.count > 0 ? rrset_after_first(variant, TYPE_RRSIG) : NO_RRSET;
}
