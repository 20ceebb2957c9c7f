#include "candidates.h"

#include "random.h"
#include "rules.h"

enum { MAX_PREFETCHED_BYTES = 1024 };

/* Encoded candidates have this head, then their groups, then the records of all groups in order. */
enum {
    CANDIDATES_PICK_AT = 0,
    CANDIDATES_GROUP_COUNT_AT = 1,
};

/* These are the fields of the policy cache's other values, which policy_cache.py computes. */
enum {
    CACHED_RULE_KIND_AT = 0,
    CACHED_RULE_BODY_AT = 1,
    CACHED_PLACE_SCOPE_AT = 0,
    CACHED_PLACE_AT = 1,
    CACHED_VIEW_SCOPE_AT = 0,
    CACHED_VIEW_NUMBER_AT = 1, /* Views count from 1, and 0 stands for none. */
    CACHED_VIEW_BYTES = 2,
};

/* Decoded candidates, for one draw. Their groups are not empty, and together hold every record once. */
typedef struct {
    RRset rrset;
    bool pick_one;        /* The reply has only the first group that is drawn. */
    unsigned group_count; /* Without groups, the records keep their order. */
    Group groups[MAX_GROUPS];
    unsigned first_records[MAX_GROUPS]; /* Each group starts at the record with this index. */
} Candidates;

/* Returns false unless the records are addresses of one type, or there are none. */
static bool decode_addresses(Bytes records, RRset *rrset) {
    if (records.size < RECORD_HEAD_BYTES) {
        *rrset = NO_RRSET;
        return records.size == 0;
    }
    unsigned type = record_type(records.data);
    if (!type_is_address(type)) {
        return false;
    }
    size_t address_size = type_address_size(type);
    size_t record_size = RECORD_HEAD_BYTES + address_size;
    if (records.size % record_size != 0 || records.size > UINT16_MAX) {
        return false;
    }
    for (size_t at = 0; at < records.size; at += record_size) {
        if (record_rdata(records.data + at).size != address_size) {
            return false;
        }
    }
    *rrset = (RRset){.type = type, .count = records.size / record_size, .records = records};
    return true;
}

/* Checks everything, because Python computes the value from a node that may be damaged. */
static bool decode_candidates(Bytes encoded, Candidates *candidates) {
    if (encoded.size < CANDIDATES_HEAD_BYTES) {
        return false;
    }
    candidates->pick_one = encoded.data[CANDIDATES_PICK_AT];
    candidates->group_count = read_u16(encoded.data + CANDIDATES_GROUP_COUNT_AT);
    Bytes rest = bytes_skip(encoded, CANDIDATES_HEAD_BYTES);
    size_t groups_size = candidates->group_count * sizeof(Group);
    if (candidates->group_count > MAX_GROUPS || rest.size < groups_size) {
        return false;
    }
    if (!decode_addresses(bytes_skip(rest, groups_size), &candidates->rrset)) {
        return false;
    }
    if (candidates->group_count == 0) {
        return true;
    }

    memcpy(candidates->groups, rest.data, groups_size);
    unsigned record_count = 0;
    for (unsigned i = 0; i < candidates->group_count; i++) {
        const Group *group = &candidates->groups[i];
        bool has_valid_weight = group->weight >= 0; /* This is false for NaN too. */
        if (!has_valid_weight || group->count == 0 || group->count > candidates->rrset.count) {
            return false;
        }
        candidates->first_records[i] = record_count;
        record_count += group->count;
    }
    return record_count == candidates->rrset.count;
}

/* Draws one of the groups that are left, by weight. Groups without weight come last, in their order. */
static unsigned draw_group(const Group *groups, unsigned group_count) {
    if (group_count == 1) {
        return 0;
    }
    double total = 0;
    for (unsigned i = 0; i < group_count; i++) {
        total += groups[i].weight;
    }
    double point = random_fraction() * total;
    unsigned drawn = 0;
    for (unsigned i = 0; i < group_count; i++) {
        if (groups[i].count == 0 || (total > 0 && groups[i].weight == 0)) {
            continue;
        }
        drawn = i;
        point -= groups[i].weight;
        if (total <= 0 || point < 0) {
            break;
        }
    }
    return drawn;
}

/* Makes the first MAX_DRAWN steps of a Fisher-Yates shuffle of address records. */
static void shuffle(uint8_t *records, size_t count, size_t record_size) {
    for (size_t place = 0; place + 1 < count && place < MAX_DRAWN; place++) {
        uint8_t *here = records + place * record_size;
        uint8_t *there = here + (size_t)(random_fraction() * (count - place)) * record_size;
        uint8_t drawn[RECORD_HEAD_BYTES + IPV6_BYTES];
        memcpy(drawn, there, record_size);
        memmove(there, here, record_size);
        memcpy(here, drawn, record_size);
    }
}

/* Draws the order of the groups, and the order within each. This uses up the groups. */
static RRset draw_records(Candidates *candidates, uint8_t *out) {
    RRset all = candidates->rrset;
    size_t record_size = all.records.size / all.count;
    unsigned count = 0;
    for (unsigned turn = 0; turn < candidates->group_count; turn++) {
        unsigned drawn = draw_group(candidates->groups, candidates->group_count);
        Group *group = &candidates->groups[drawn];
        const uint8_t *members = all.records.data + candidates->first_records[drawn] * record_size;
        memcpy(out + count * record_size, members, group->count * record_size);
        shuffle(out + count * record_size, group->count, record_size);
        count += group->count;
        if (candidates->pick_one && group->weight > 0) {
            break;
        }
        *group = (Group){0};
    }
    return (RRset){.type = all.type, .count = count, .records = {out, count * record_size}};
}

static bool choose_from(Bytes encoded, size_t room, Choice *choice) {
    Candidates candidates;
    if (!decode_candidates(encoded, &candidates)) {
        return false;
    }
    /* No order is drawn for records that cannot be sent. */
    if (candidates.group_count == 0 || (!candidates.pick_one && candidates.rrset.records.size > room)) {
        choice->rrset = candidates.rrset;
    } else {
        choice->rrset = draw_records(&candidates, choice->buffer);
    }
    return true;
}

static Bytes get_or_compute(const Chooser *chooser, CacheKey key) {
    Bytes value = cache_get(chooser->cache, &key);
    if (!value.data && chooser->on_miss) {
        key.owner = chooser->owner;
        return chooser->on_miss->call(chooser->on_miss->argument, &key);
    }
    return value;
}

/* Returns the node up to the end of its rules. The signatures that may follow are large, change often, and
 * have no effect on the choice, so they stay out of the cache's keys. */
static Bytes without_signatures(Bytes node) {
    Bytes rules = node_rrset(node, TYPE_POLICY).records;
    return rules.data ? (Bytes){node.data, rules.data + rules.size - node.data} : node;
}

static Bytes address_to_locate(const Client *client) {
    return client->subnet.data ? client->subnet : client->source;
}

/* Records that the choice depends on this many bits of the client subnet, if the query has one. */
static void note_place_scope(const Client *client, unsigned bits, Choice *choice) {
    if (client->subnet.data && bits > choice->scope) {
        choice->scope = bits;
    }
}

/* Returns the name of the client's view, which is empty for the default one, or NO_BYTES if that failed. */
static Bytes find_view(const Chooser *chooser, Choice *choice) {
    const Views *views = chooser->views;
    Bytes cached_view = NO_BYTES; /* One lookup serves all views that have places. */
    for (size_t i = 0; i < views->count; i++) {
        const View *view = &views->items[i];
        if (!view->has_places) {
            if (view_networks_hold(view, &chooser->client, &choice->scope)) {
                return view->name;
            }
            continue;
        }
        if (!cached_view.data) {
            Bytes address = address_to_locate(&chooser->client);
            CacheKey key = {.kind = CACHE_VIEW, .context = views->id, .subject = address};
            cached_view = get_or_compute(chooser, key);
            if (cached_view.size != CACHED_VIEW_BYTES) {
                return NO_BYTES;
            }
            note_place_scope(&chooser->client, cached_view.data[CACHED_VIEW_SCOPE_AT], choice);
        }
        if (cached_view.data[CACHED_VIEW_NUMBER_AT] == i + 1) {
            return view->name;
        }
    }
    return EMPTY_BYTES;
}

/* Chooses by the rules of the default view, as Python has merged them. */
static bool choose_by_cache(const Chooser *chooser, Bytes node, unsigned type, Choice *choice) {
    Bytes subject = without_signatures(node);
    CacheKey rule_key = {.kind = CACHE_RULE, .type = type, .context = EMPTY_BYTES, .subject = subject};
    Bytes rule = get_or_compute(chooser, rule_key);
    if (rule.size == 0) {
        return false;
    }
    unsigned rule_kind = rule.data[CACHED_RULE_KIND_AT];
    Bytes rule_body = bytes_skip(rule, CACHED_RULE_BODY_AT);
    if (rule_kind == RULE_AS_STORED) {
        choice->rrset = node_rrset(node, type);
        return true;
    }
    if (rule_kind == RULE_COMMON) {
        return choose_from(rule_body, chooser->room, choice);
    }

    /* The rule is RULE_BY_PLACE, and its body names the fields that decide a place. */
    CacheKey place_key = {
        .kind = CACHE_PLACE, .context = rule_body, .subject = address_to_locate(&chooser->client)};
    Bytes scope_and_place = get_or_compute(chooser, place_key);
    if (scope_and_place.size == 0) {
        return false;
    }
    note_place_scope(&chooser->client, scope_and_place.data[CACHED_PLACE_SCOPE_AT], choice);
    Bytes place = bytes_skip(scope_and_place, CACHED_PLACE_AT);
    CacheKey candidates_key = {.kind = CACHE_CANDIDATES, .type = type, .context = place, .subject = subject};
    return choose_from(get_or_compute(chooser, candidates_key), chooser->room, choice);
}

static bool choose_by_view_rule(const ViewRule *rule, Bytes node, size_t room, Choice *choice) {
    if (rule->mode == MODE_OTHER || (rule->mode != MODE_PICK && rule->group_count > 1)) {
        return false;
    }
    if (rule->group_count == 0) {
        choice->rrset = NO_RRSET;
        return true;
    }
    /* The set's TTL comes first, because a signed zone caps it. */
    RRset stored = node_rrset(node, rule->type);
    uint32_t ttl = stored.count > 0 ? rrset_ttl(stored) : rule->ttl;
    unsigned group = draw_group(rule->groups, rule->group_count);
    RRset own = view_rule_records(rule, group, ttl, choice->buffer);
    if (own.count == 0) {
        return false;
    }
    if (rule->mode != MODE_LISTED && own.records.size <= room) {
        shuffle(choice->buffer, own.count, own.records.size / own.count);
    }
    choice->rrset = own;
    return true;
}

/* Chooses the node's own set. One that is too large to be sent is neither copied nor shuffled. */
static void choose_stored(RRset stored, Mode mode, size_t room, Choice *choice) {
    choice->rrset = stored;
    if (mode == MODE_SHUFFLE && stored.count > 0 && stored.records.size <= room) {
        memcpy(choice->buffer, stored.records.data, stored.records.size);
        shuffle(choice->buffer, stored.count, stored.records.size / stored.count);
        choice->rrset.records.data = choice->buffer;
    }
}

/* Each rule says where the next starts, so without this they would be loaded one cache line at a time. */
static void prefetch_rules(Bytes rules) {
    for (size_t at = CACHE_LINE_BYTES; at < rules.size && at < MAX_PREFETCHED_BYTES; at += CACHE_LINE_BYTES) {
        __builtin_prefetch(rules.data + at);
    }
}

bool candidates_choose(const Chooser *chooser, Bytes node, unsigned type, Choice *choice) {
    choice->scope = 0;
    RRset rules = node_rrset(node, TYPE_POLICY);
    prefetch_rules(rules.records);
    unsigned ruled_type = type;
    if (type == TYPE_ANY && rules.count > 0) {
        ruled_type = rule_type(record_rdata(rules.records.data)); /* The first rule decides what ANY gets. */
    }

    Bytes view = NO_BYTES; /* It is found only if the type depends on it, since that narrows the scope. */
    bool has_default_rule = false;
    Mode default_mode = MODE_LISTED;
    const uint8_t *record = rules.records.data;
    for (unsigned i = 0; i < rules.count; i++) {
        Bytes rule = record_rdata(record);
        record = record_next(record);
        if (rule_type(rule) == 0) {
            return false;
        }
        if (rule_type(rule) != ruled_type) {
            continue;
        }
        if (!rule_has_view(rule)) {
            Mode mode = rule_plain_mode(rule);
            default_mode = mode > default_mode ? mode : default_mode;
            has_default_rule = true;
            continue;
        }
        if (!view.data) {
            view = find_view(chooser, choice);
        }
        ViewRule view_rule;
        if (!view.data || !view_rule_decode(rule, &view_rule)) {
            return false;
        }
        if (bytes_equal(view_rule.view, view)) {
            return choose_by_view_rule(&view_rule, node, chooser->room, choice);
        }
    }

    if (default_mode == MODE_OTHER) {
        return choose_by_cache(chooser, node, type, choice);
    }
    RRset stored = node_rrset(node, has_default_rule ? ruled_type : type);
    choose_stored(stored, default_mode, chooser->room, choice);
    return true;
}
