"""The routes that explain a name and list the zones."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request

from kubedns_restapi.insight.overview import overview
from kubedns_restapi.insight.requests import (
    EXPLAIN,
    OVERVIEW,
    Admit,
    Guard,
    admit_all,
    explained,
    locked,
    prepare_overview,
    question_of,
    readable,
)
from kubedns_restapi.insight.schema import Explained, Overview
from kubedns_restapi.lookup import LookupFailedError, RestLookup

Type = Annotated[str, Query(alias="type", description="The record type.")]
Client = Annotated[str | None, Query(description="The client's address, for a choice by place.")]
Namespace = Annotated[str | None, Query(description="Only this namespace's zones and objects.")]


def add_insight_routes(
    app: FastAPI,
    rest: RestLookup,
    guard: Guard | None,
    dependencies: Sequence[Any],
    responses: dict[int | str, dict[str, Any]],
) -> None:
    settings: dict[str, Any] = {
        "response_model_exclude_none": True,
        "dependencies": dependencies,
        "responses": responses,
    }

    def admitting(request: Request, cluster: str) -> Admit:
        async def admit(namespace: str) -> None:
            if guard:
                await guard(request.headers.get("Authorization", ""), cluster, namespace)

        return admit

    @app.get(EXPLAIN + "{cluster}/{name}", **settings)
    async def explain_name(
        request: Request,
        cluster: str,
        name: str,
        rtype: Type = "A",
        client: Client = None,
        namespace: Namespace = None,
    ) -> Explained:
        """The answer for a name and the reasons for it, from whichever zones the caller may read."""
        admit = admitting(request, cluster)
        if namespace:
            await admit(namespace)
        elif cluster.partition("#")[2]:
            await admit("")  # The refusal is the same whether or not the fleet has such a member.
            admit = admit_all
        elif await readable(admit, [""]):  # This also refuses a bad token before anything is looked up.
            admit = admit_all
        question = question_of(rest.member(cluster), name, rtype, client)
        return await explained(rest, question, admit, namespace)

    @app.get(EXPLAIN + "{cluster}/{namespace}/{zone}/{name}", **settings)
    async def explain_in_zone(
        request: Request,
        cluster: str,
        namespace: str,
        zone: str,
        name: str,
        rtype: Type = "A",
        client: Client = None,
    ) -> Explained:
        """The answer for a name and the reasons for it, from the root zone of one zone."""
        await admitting(request, cluster)(namespace)
        root = await locked(rest, lambda: rest.root(cluster, namespace, zone))
        found = await explained(
            rest, question_of(root.member, name, rtype, client), admit_all, namespace, root
        )
        if not found.explanations:
            raise LookupFailedError(400, "name not in domain")
        return found

    @app.get(OVERVIEW + "{cluster}", **settings)
    async def list_zones(request: Request, cluster: str, namespace: Namespace = None) -> Overview:
        """The zones as a tree. Without a namespace, the caller must be able to read all."""
        await admitting(request, cluster)(namespace or "")
        rest.require_complete()
        member = rest.member(cluster)
        await prepare_overview(rest, member, {namespace} if namespace else None)
        return await locked(rest, lambda: overview(rest.index, member, namespace or None))
