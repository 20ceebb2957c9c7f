"""The fields of other projects' kinds: DNSEndpoint of external-dns, and those of coredns-manager-operator."""

from typing import Annotated, Literal

from pydantic import Field

from kubedns_common.api.models import Condition, Model

_HOST = r"^[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?(\.[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?)*$"

Conditions = Annotated[
    list[Condition] | None,
    Field(
        description="One condition, `Ready`.",
        json_schema_extra={"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"]},
    ),
]


class ProviderProperty(Model):
    name: str | None = Field(None, description="The property.")
    value: str | None = Field(None, description="Its value.")


class Endpoint(Model):
    dns_name: str | None = Field(None, description="The full name.")
    targets: list[str] | None = Field(None, description="One record each.")
    record_type: str | None = Field(None, description="Any type. If absent, each target's form decides.")
    record_ttl: int | None = Field(None, alias="recordTTL", description="Seconds. The zone's if absent or 0.")
    labels: dict[str, str] | None = Field(
        None, description="`strategy`, and weight-<region>-<index>-<weight>."
    )
    set_identifier: str | None = Field(None, description="No effect on answers.")
    provider_specific: list[ProviderProperty] | None = Field(None, description="No effect on answers.")


class EndpointSpec(Model):
    """The records."""

    endpoints: list[Endpoint] | None = Field(None, description="Names with their targets.")


class EndpointStatus(Model):
    """Written by external-dns, and not by kubedns."""

    observed_generation: int | None = Field(None, description="The generation that external-dns has seen.")


class DNSEndpoint(Model):
    """Records for the HostedZones that select this object."""

    spec: EndpointSpec | None = None
    status: EndpointStatus | None = None


class PrimaryServer(Model):
    """The zone's name server, which gets an NS record and an address."""

    ip_address: str = Field(description="Its address.")
    hostname: str = Field(
        "ns1", min_length=1, max_length=253, pattern=_HOST, description="Relative to the domain."
    )
    record_type: Literal["A", "AAAA"] = Field("A", description="The type of its address.")


class ManagedZoneSpec(Model):
    """The domain, and the values of its SOA and NS records."""

    domain: str = Field(description="The zone's domain, with or without a final dot.")
    primary_ns: PrimaryServer = Field(alias="primaryNS")
    resp_person_email: str = Field(description="The responsible mailbox, such as ops@example.org.")
    ttl: int = Field(86400, description="TTL of the SOA, the NS and records that set none.")
    minimum_ttl: int = Field(86400, alias="minimumTTL", description="SOA minimum in seconds.")
    refresh_rate: int = Field(7200, description="SOA refresh interval in seconds.")
    retry_interval: int = Field(3600, description="SOA retry interval in seconds.")
    expire_time: int = Field(1209600, description="SOA expiry in seconds.")
    cm_prefix: str = Field(
        "coredns-zone-",
        pattern="^[a-z0-9][a-z0-9-]*$",
        description="Starts the name of the zone's ConfigMap.",
    )
    connector_name: str | None = Field(
        None, description="The DNSConnector whose CoreDNS serves the zone. If absent, kubedns does."
    )


class ManagedZoneStatus(Model):
    """What kubedns made of the zone."""

    conditions: Conditions = None
    current_zone_serial: str = Field("000000001", description="The SOA serial.")
    record_count: int = Field(0, description="DNSRecords in the zone's last good version.")
    validation_passed: bool | None = Field(None, description="The present spec is valid.")
    zone_configmap: str | None = Field(None, description="The ConfigMap that has the last good version.")
    checkpoint: bool | None = Field(None, description="There has been a good version.")


class DNSZone(Model):
    """A root zone. DNSRecord objects in the same namespace add its records."""

    spec: ManagedZoneSpec
    status: ManagedZoneStatus | None = None


class RecordLine(Model):
    """One line of a zone file."""

    name: str = Field(description="@, a relative name, a wildcard, or a full name with a final dot.")
    type: Literal[
        "A",
        "AAAA",
        "CNAME",
        "MX",
        "TXT",
        "NS",
        "PTR",
        "SRV",
        "CAA",
        "DNSKEY",
        "DS",
        "NAPTR",
        "RRSIG",
        "DNAME",
        "HINFO",
    ] = Field(description="The record's type.")
    value: str = Field(description="The data in zone-file syntax: a name with no final dot is relative.")
    ttl: str | None = Field(None, description="Seconds, or with units as in 1h30m. The zone's if absent.")


class ZoneReference(Model):
    """The DNSZone in this namespace."""

    name: str | None = Field(None, description="Its name.")
    namespace: str | None = Field(None, description="Not read.")
    kind: str | None = Field(None, description="Not read.")
    api_version: str | None = Field(None, description="Not read.")
    uid: str | None = Field(None, description="Not read.")
    resource_version: str | None = Field(None, description="Not read.")
    field_path: str | None = Field(None, description="Not read.")


class RecordSpec(Model):
    """The record and its zone."""

    record: RecordLine
    dns_zone_ref: ZoneReference


class RecordStatus(Model):
    """What kubedns made of the record."""

    conditions: Conditions = None
    validation_passed: bool | None = Field(None, description="The record is valid.")
    generated_record: str | None = Field(None, description="Its line in the zone file.")


class DNSRecord(Model):
    """One record in a DNSZone."""

    spec: RecordSpec
    status: RecordStatus | None = None


class CorefileReference(Model):
    """Where CoreDNS has its Corefile."""

    name: str = Field("coredns", description="The ConfigMap.")
    corefile_key: str = Field("Corefile", description="The key in it.")


class WorkloadReference(Model):
    """The workload that runs CoreDNS."""

    type: Literal["Deployment", "StatefulSet", "DaemonSet"] = Field(description="Its kind.")
    name: str | None = Field(None, description="Its name.")
    zonefiles_mount_dir: str = Field(
        "/opt/coredns", pattern="^(/[^/]+)+$", description="Where zone files go."
    )


class ConnectorSpec(Model):
    """The CoreDNS in this namespace, and how zones are added to it."""

    coredns_cm: CorefileReference = Field(alias="corednsCM")
    coredns_deployment: WorkloadReference
    wait_for_update_timeout: int = Field(120, description="Seconds until a rollout counts as failed.")
    coredns_zone_enaled_plugins: list[str] | None = Field(None, description="Lines for every zone's block.")


class ProvisionedZone(Model):
    name: str | None = Field(None, description="The DNSZone.")
    domain: str | None = Field(None, description="Its domain.")
    serial_number: str | None = Field(None, description="The version that CoreDNS has.")


class ConnectorStatus(Model):
    """What kubedns made of the connector."""

    conditions: Conditions = None
    provisioned_zones: list[ProvisionedZone] | None = Field(
        None, description="The zones that CoreDNS serves."
    )


class DNSConnector(Model):
    """Attaches the DNSZones that name it to an existing CoreDNS."""

    spec: ConnectorSpec
    status: ConnectorStatus | None = None
