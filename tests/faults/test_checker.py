"""Each check fails when the product is broken on purpose."""

import time
from contextlib import nullcontext

import pytest

from tests.faults import model
from tests.support.waiting import until

ANY_SERIAL = {"pool-a": ["accept_any_serial"]}

SABOTAGE = {
    model.WRONG: {"pool-b": ["garble_answers"]},
    model.DENIED: {"pool-b": ["hide_a_name"]},
    model.HALF: {"single": ["keep_an_old_page"]},
    model.SILENT: {"pool-b": ["block_the_loop"]},
    model.FELL: ANY_SERIAL | {"snapshot": ["step_serials", -1]},
    model.FELL_IN_A_MOVE: {
        "snapshot": ["forget_former_holders"],
        "pool-a": ["forget_domains"],
        "pool-b": ["forget_domains"],
    },
    model.TAKEN_DOWN: {"snapshot": ["forget_last_valid_specs"]},
    model.FORKED: ANY_SERIAL | {"snapshot": ["step_serials", 0]},
    model.UNSERVED: {"snapshot": ["trust_one_replica"]},
    model.WORKLOAD: {"deployer": ["delete_a_workload"]},
    model.REPLICA: {"replicator": ["delete_a_replica"]},
    model.BOGUS: {"pool-b": ["leave_out_proofs"]},
    model.LATE: {"watcher": ["miss_events"]},
}
PATIENCE = 60  # the domain that moves takes half a minute to go to and fro
SHORT = (model.DENIED, model.UNSERVED, model.BOGUS)


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=pytest.mark.short) if kind in SHORT else kind for kind in SABOTAGE]
)
def test_the_checker_finds(system, kind):
    assert not system.model.take_violations()
    pods = {system.pod(role): order for role, order in SABOTAGE[kind].items()}
    for pod, order in pods.items():
        pod.call(*order)
    try:
        if kind == model.LATE:
            system.writer.round()
            with pytest.raises(AssertionError, match=model.LATE):
                system.settle(time.monotonic(), give_up=16)
        else:
            # Only a server that lags can lack what is Ready.
            with system.pod("pool-a").host.cut_off() if kind == model.UNSERVED else nullcontext():
                until(lambda: kind in system.model.broken(), PATIENCE)
    finally:
        for pod in pods:
            pod.call("undo")
        system.proxy.cut()
        system.writer.round()
        system.settle()
        system.model.take_violations()
