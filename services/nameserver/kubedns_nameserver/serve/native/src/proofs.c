#include "proofs.h"

#include "names.h"
#include "signatures.h"

/* Returns the child of the closest encloser that is on the way to the name. */
static Bytes next_closer(Bytes name, Bytes encloser) {
    while (name_parent(name).size > encloser.size) {
        name = name_parent(name);
    }
    return name;
}

static bool has_link(const Proofs *proofs, Link link) {
    for (unsigned i = 0; i < proofs->link_count; i++) {
        if (proofs->links[i].link.hash == link.hash) {
            return true;
        }
    }
    return false;
}

/* Returns the chain of a signed match's domain. If there is none, it returns NULL and the search needs
 * Python. */
static const Chain *chain_of(Proofs *proofs, const Match *match) {
    const Domain *domain = domains_get(proofs->search->domains, match->apex);
    if (!domain || domain->chain.zone != proofs->search->zone) {
        proofs->search->needs_python = true;
        return NULL;
    }
    return &domain->chain;
}

static void need_link(Proofs *proofs, const Chain *chain, Link link) {
    if (has_link(proofs, link)) {
        return;
    }
    if (!link.hash || proofs->link_count == MAX_REPLY_LINKS) {
        proofs->search->needs_python = true;
        return;
    }
    NeededLink *needed = &proofs->links[proofs->link_count];
    needed->link = link;
    needed->owner = chain_owner(chain, link, needed->owner_buffer);
    if (!needed->owner.data) {
        proofs->search->needs_python = true;
        return;
    }
    proofs->link_count++;
}

static void need_link_for(Proofs *proofs, const Match *match, Bytes name) {
    const Chain *chain = chain_of(proofs, match);
    if (chain) {
        need_link(proofs, chain, chain_find(chain, name));
    }
}

/* Returns the signatures of the chosen records. If they are a part of a set and have none, it replaces
 * them with the whole set. */
static RRset choose_signatures(Proofs *proofs, Bytes node, RRset *chosen) {
    RRset whole = node_rrset(node, chosen->type);
    bool has_same_count = chosen->count == whole.count;
    /* A view may have as many addresses as the set, but others. Its node then has variants. */
    if (has_same_count && (bytes_equal(chosen->records, whole.records) || !signatures_have_variants(node))) {
        return signatures_of_set(node, chosen->type);
    }
    if (chosen->records.size > writer_free_bytes(proofs->writer)) {
        return NO_RRSET; /* The part is not sent, so it is not worth its hash. */
    }
    if (whole.count == 0 || chosen->records.size > MAX_VARIANT_BYTES) {
        proofs->search->needs_python = true;
        return NO_RRSET;
    }
    RRset rrsigs = signatures_of_variant(node, *chosen);
    if (rrsigs.count > 0) {
        return rrsigs;
    }
    if (!has_same_count || !signatures_cover_same(*chosen, whole)) {
        *chosen = whole;
    }
    return signatures_of_set(node, chosen->type);
}

bool proofs_is_signed(const Proofs *proofs, const Match *match) {
    return page_get(proofs->search->zone->soa_signatures, match->apex).data != NULL;
}

void proofs_add_set(Proofs *proofs, Section section, Bytes owner, const Match *match, RRset chosen,
                    Necessity necessity) {
    RRset rrsigs = NO_RRSET;
    if (proofs_is_signed(proofs, match)) {
        rrsigs = choose_signatures(proofs, match->node, &chosen);
        if (match->reason == MATCH_WILDCARD) {
            /* The name itself must be shown not to exist. */
            need_link_for(proofs, match, next_closer(owner, match->owner));
        }
    }
    writer_add(proofs->writer, section, owner, chosen, necessity);
    if (rrsigs.count > 0) {
        writer_add(proofs->writer, section, owner, rrsigs, necessity);
    }
}

void proofs_add_soa_signatures(Proofs *proofs, Section section, Bytes apex, uint32_t ttl) {
    RRset rrsigs = node_rrset(page_get(proofs->search->zone->soa_signatures, apex), TYPE_RRSIG);
    if (rrsigs.count > 0) {
        writer_add_with_ttl(proofs->writer, section, apex, rrsigs, ttl, SET_REQUIRED);
    }
}

void proofs_deny(Proofs *proofs, Bytes name, const Match *match) {
    if (!proofs_is_signed(proofs, match)) {
        return;
    }
    if (match->reason == MATCH_EXACT) {
        need_link_for(proofs, match, name);
        return;
    }
    const Chain *chain = chain_of(proofs, match);
    if (chain) {
        Bytes encloser = match->owner;
        need_link(proofs, chain, chain_find(chain, encloser));
        need_link(proofs, chain, chain_find(chain, next_closer(name, encloser)));
        need_link(proofs, chain, chain_find_wildcard(chain, encloser));
    }
}

void proofs_add_delegation(Proofs *proofs, const Match *cut) {
    if (!proofs_is_signed(proofs, cut)) {
        return;
    }
    RRset ds = node_rrset(cut->node, TYPE_DS);
    if (ds.count > 0) {
        proofs_add_set(proofs, SECTION_AUTHORITY, cut->owner, cut, ds, SET_REQUIRED);
    } else {
        need_link_for(proofs, cut, cut->owner);
    }
}

void proofs_add_links(Proofs *proofs) {
    for (; proofs->added_count < proofs->link_count; proofs->added_count++) {
        const NeededLink *needed = &proofs->links[proofs->added_count];
        RRset nsec3 = rrset_first(needed->link.records, TYPE_NSEC3);
        RRset rrsigs = rrset_after_first(needed->link.records, TYPE_RRSIG);
        writer_add(proofs->writer, SECTION_AUTHORITY, needed->owner, nsec3, SET_REQUIRED);
        writer_add(proofs->writer, SECTION_AUTHORITY, needed->owner, rrsigs, SET_REQUIRED);
    }
}
