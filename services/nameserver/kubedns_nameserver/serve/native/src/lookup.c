#include "lookup.h"

#include "names.h"

static Match leave_to_python(Search *search) {
    search->needs_python = true;
    return (Match){.reason = MATCH_NONE};
}

/* k8gb's peers take an answer for such a name as a sign of health, so no wildcard may stand in for it. */
static bool is_local_targets(Bytes name) {
    size_t prefix_size = strlen(LOCAL_TARGETS);
    return name.size > prefix_size && memcmp(name.data + 1, LOCAL_TARGETS, prefix_size) == 0;
}

static Bytes lookup_wildcard(Search *search, Bytes parent) {
    uint8_t buffer[MAX_WILDCARD_BYTES];
    return lookup_node(search, name_wildcard(parent, buffer));
}

Match lookup(Search *search, const Domain *domain, Bytes name, unsigned type) {
    /* The path has the name first, then each of its ancestors that is below the domain. */
    Bytes path[MAX_LABELS];
    size_t depth = 0;
    Bytes apex = name;
    while (apex.size > domain->name_size) {
        path[depth] = apex;
        depth++;
        apex = name_parent(apex);
    }
    Bytes owner = apex;
    Bytes node = lookup_node(search, apex);
    if (!node.data) {
        return leave_to_python(search);
    }
    bool skip_wildcards = (node_flags(node) & NODE_IS_GSLB) && depth > 0 && is_local_targets(name);

    while (depth > 0) {
        if (node_flags(node) & NODE_HAS_DNAME) {
            return leave_to_python(search);
        }
        depth--;
        node = lookup_node(search, path[depth]);
        if (!node.data) {
            /* RFC 4592: only the wildcard of the closest existing name counts. */
            Bytes wildcard = skip_wildcards ? NO_BYTES : lookup_wildcard(search, owner);
            MatchReason reason = wildcard.data ? MATCH_WILDCARD : MATCH_NO_NAME;
            return (Match){.reason = reason, .owner = owner, .node = wildcard, .apex = apex};
        }
        owner = path[depth];
        if (depth == 0 && type == TYPE_DS) {
            break; /* RFC 4035 section 3.1.4.1: the DS of a cut is the parent's data. */
        }
        if (node_flags(node) & NODE_IS_CUT) {
            return (Match){.reason = MATCH_DELEGATED, .owner = owner, .node = node, .apex = apex};
        }
        if (node_flags(node) & NODE_IS_APEX) {
            apex = owner;
        }
    }
    return (Match){.reason = MATCH_EXACT, .owner = owner, .node = node, .apex = apex};
}

Match lookup_in_zone(Search *search, Bytes name, unsigned type) {
    const Domain *domain = domains_closest(search->domains, name);
    if (!domain || domain->zone != search->zone) {
        return (Match){.reason = MATCH_NONE};
    }
    if (type == TYPE_DS && name.size == domain->name_size &&
        domains_closest(search->domains, name_parent(name))) {
        return (Match){.reason = MATCH_NONE}; /* The zone above may have one. */
    }
    return lookup(search, domain, name, type);
}

Domain *lookup_ds_domain(const Domains *domains, Domain *domain) {
    Bytes apex = {domain->name, domain->name_size};
    Domain *above = domains_closest(domains, name_parent(apex));
    if (!above) {
        return domain;
    }
    if (!above->zone) {
        return NULL;
    }
    Search search = {.domains = domains, .zone = above->zone};
    Match match = lookup(&search, above, apex, TYPE_DS);
    if (search.needs_python) {
        return NULL;
    }
    bool delegates = match.reason == MATCH_EXACT && (node_flags(match.node) & (NODE_IS_CUT | NODE_IS_APEX));
    return delegates ? above : domain;
}
