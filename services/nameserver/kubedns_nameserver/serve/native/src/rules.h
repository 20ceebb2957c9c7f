/* Reads the rules of answer/policy.py as a node stores them, each as a MessagePack array.
 *
 * It knows the two kinds that need no merging, and so no help from Python: plain rules and those of views.
 * No page has validated them, so these functions check every length. */
#pragma once

#include "node.h"

enum { MAX_GROUPS = 128 };

/* A rule starts with the head of its array and then its type, which take one byte each. */
enum { RULE_TYPE_AT = 1 };

/* Addresses that share a weight. */
typedef struct {
    double weight;
    uint64_t count;
} Group;

_Static_assert(sizeof(Group) == GROUP_BYTES, "policy_cache.py packs a Group.");

/* The order matters: if the default view has several rules, the greatest of their modes counts. */
typedef enum {
    MODE_LISTED,
    MODE_SHUFFLE,
    MODE_PICK,
    MODE_OTHER,
} Mode;

/* The rule of a view, which holds its own addresses. It points into the node. */
typedef struct {
    unsigned type;
    Mode mode;
    Bytes view;
    uint32_t ttl;
    unsigned group_count;
    Group groups[MAX_GROUPS];
    const uint8_t *members[MAX_GROUPS]; /* The encoded addresses of each group start here. */
} ViewRule;

/* Returns the type of the addresses that a rule is for, or 0 if the rule is too short to tell. */
static inline unsigned rule_type(Bytes rule) {
    return rule.size > RULE_TYPE_AT ? rule.data[RULE_TYPE_AT] : 0;
}

/* Tells whether the rule belongs to a named view, and not to the default one. It must have a type. */
static inline bool rule_has_view(Bytes rule) {
    return rule.data[0] != (uint8_t)PLAIN_RULE_START[0];
}

/* Returns MODE_LISTED or MODE_SHUFFLE for a rule that says no more than that, and else MODE_OTHER. The rule
 * must have a type. */
Mode rule_plain_mode(Bytes rule);

/* Returns false unless this is a well-formed rule of a view. */
bool view_rule_decode(Bytes encoded, ViewRule *rule);

/* Writes the records of one group into `out`, which has UINT16_MAX bytes. Returns NO_RRSET if they do not fit
 * there. */
RRset view_rule_records(const ViewRule *rule, unsigned group, uint32_t ttl, uint8_t *out);
