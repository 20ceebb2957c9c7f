"""The alerts, as Prometheus evaluates them."""

import shutil
from typing import NamedTuple

import pytest
import yaml

from tests.ship.commands import ROOT, run
from tests.support import needs

RULES = ROOT / "deploy/monitoring/alerts.yaml"
DAY = 86400

ZONE, ENTRY = '{hostedzone="shop/main"}', '{corednsentry="shop/www"}'
LEFT, VALIDITY = f"kubedns_dnssec_signatures_left_seconds{ZONE}", f"kubedns_dnssec_validity_seconds{ZONE}"
LOST, FAULT = f"kubedns_dnssec_keys_lost{ZONE}", f"kubedns_dnssec_fault{ZONE}"
SERVFAIL = 'kubedns_dns_replies_total{zone="ex.test.",rcode="SERVFAIL"}'
LEADER = 'kubedns_leader{lease="snapshot",instance="a"}'
FAST_CHANGES = 'kubedns_change_to_answer_seconds_bucket{le="1"}'
REST_ERRORS = 'kubedns_rest_requests_total{status="503"}'

# A number is a series that stays at it, and "0+60" is one that starts at 0 and gains 60 each minute.
HEALTHY = {
    "kubedns_ready": 1,
    'up{job="kubedns"}': 1,
    'up{job="other"}': 0,
    'kubedns_dns_replies_total{zone="ex.test.",rcode="NOERROR"}': "0+1000",
    SERVFAIL: "0+40",
    "kubedns_served_data_age_seconds": 1,
    'kubedns_watch_age_seconds{kind="HostedZone"}': 8,
    LEADER: 1,
    'kubedns_leader{lease="snapshot",instance="standby"}': 0,
    f"kubedns_zone_held{ZONE}": 0,
    "kubedns_health_site_withdrawn": 0,
    f"kubedns_health_addresses_down{ENTRY}": 1,
    LEFT: 16 * DAY,
    VALIDITY: 24 * DAY,
    LOST: 0,
    FAULT: 0,
    f"kubedns_dnssec_ds_awaited{ZONE}": 0,
    "kubedns_unserved_change_age_seconds": 2,
    "kubedns_content_mismatch_zones": 0,
    FAST_CHANGES: "0+95",
    'kubedns_change_to_answer_seconds_bucket{le="10"}': "0+100",
    'kubedns_change_to_answer_seconds_bucket{le="+Inf"}': "0+100",
    "kubedns_bus_restarts_total": 3,
    "kubedns_nats_credentials_expiry_timestamp_seconds": 0,  # never
    'kubedns_queue_depth{queue="deploy"}': 5,
    'kubedns_queue_errors_total{queue="deploy"}': 7,
    'kubedns_rest_requests_total{status="200"}': "0+100",
    'kubedns_rest_requests_total{status="404"}': "0+100",
    REST_ERRORS: "0+5",
}


class Case(NamedTuple):
    """With these series changed, or gone if None, only this alert fires after so many minutes."""

    changed: dict
    alert: str | None
    minutes: int = 20


CASES = [
    Case({}, None),
    Case({"kubedns_ready": None}, "MetricsAbsent"),
    Case({"kubedns_ready": 0}, "NotReady"),
    Case({"kubedns_ready": 0}, None, minutes=5),
    Case({'up{job="kubedns"}': 0}, "TargetDown"),
    Case({SERVFAIL: "0+60"}, "ServerFailures"),
    Case({"kubedns_served_data_age_seconds": 90}, "ServedDataStale"),
    Case({'kubedns_watch_age_seconds{kind="HostedZone"}': 90}, "WatchStale"),
    Case({LEADER: 0}, "NoLeader"),
    Case({f"kubedns_zone_held{ZONE}": 1}, "ZoneHeld"),
    Case({f"kubedns_health_failed_open{ENTRY}": 1}, "FailedOpen", minutes=2),
    Case({f"kubedns_health_lookups_failing{ENTRY}": 2}, "LookupFailing"),
    Case({f"kubedns_health_lookups_failing{ENTRY}": 2}, None, minutes=10),
    Case({"kubedns_health_site_withdrawn": 1}, "SiteWithdrawn"),
    Case({LEFT: 13 * DAY}, "SignaturesExpiring"),
    Case({LEFT: -60}, "SignaturesExpiring"),
    Case({LEFT: 2 * DAY, VALIDITY: 3 * DAY}, None),
    Case({FAULT: 1}, "SigningFault"),
    Case({FAULT: 1, LOST: 1}, "KeysLost"),
    Case({f"kubedns_dnssec_ds_awaited{ZONE}": 1}, None),
    Case({f"kubedns_dnssec_ds_awaited{ZONE}": 1}, "DSAwaited", minutes=25 * 60),
    Case({"kubedns_unserved_change_age_seconds": 90}, "ChangeNotServed"),
    Case({"kubedns_content_mismatch_zones": 1}, "ContentMismatch"),
    Case({FAST_CHANGES: "0+50"}, "ChangesSlow"),
    Case({"kubedns_bus_restarts_total": "0+6"}, "NatsUnreachable"),
    Case({"kubedns_nats_credentials_expiry_timestamp_seconds": DAY // 2}, "CredentialsExpiring"),
    Case({"kubedns_nats_credentials_expiry_timestamp_seconds": 5 * DAY}, None),
    Case({'kubedns_queue_depth{queue="deploy"}': 500}, "QueueBacklog"),
    Case({'kubedns_queue_errors_total{queue="deploy"}': "0+1"}, "QueueErrors"),
    Case({REST_ERRORS: "0+20"}, "RestFailures"),
]


@pytest.fixture
def promtool():
    return shutil.which("promtool") or needs.lacking("the program promtool, of Debian's prometheus")


def promtool_case(case):
    series = [
        {"series": name, "values": f"{values}{'' if isinstance(values, str) else '+0'}x{case.minutes}"}
        for name, values in (HEALTHY | case.changed).items()
        if values is not None
    ]
    firing = [{"labels": f'{{alertname="Kubedns{case.alert}"}}', "value": 1}] if case.alert else []
    check = {
        "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": f"{case.minutes}m",
        "exp_samples": firing,
    }
    return {"name": str(case), "interval": "1m", "input_series": series, "promql_expr_test": [check]}


def test_each_fault_fires_its_alert_and_no_other(promtool, tmp_path):
    run(promtool, "check", "rules", RULES)
    tests = {"rule_files": [str(RULES)], "tests": [promtool_case(case) for case in CASES]}
    file = tmp_path / "tests.yaml"
    file.write_text(yaml.safe_dump(tests))
    run(promtool, "test", "rules", file)


def test_every_alert_has_a_case():
    (group,) = yaml.safe_load(RULES.read_text())["groups"]
    tested = {f"Kubedns{case.alert}" for case in CASES if case.alert}
    assert {rule["alert"] for rule in group["rules"]} == tested
