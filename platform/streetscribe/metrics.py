"""Prometheus metrics: this host's requests, and the whole site's jobs and work."""

import os
from collections.abc import Iterator
from contextlib import suppress

import prometheus_client
from django.db import InterfaceError, OperationalError
from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from annotation.jobs.kinds import HANDLERS
from annotation.jobs.models import Job, JobState
from annotation.labeling.models import Chunk, ChunkState, Lease

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""The environment variable that names the folder where web processes pool their counts."""

REQUESTS = prometheus_client.Histogram(
    "streetscribe_request_seconds",
    "The time taken to answer a request.",
    ["method", "route", "status"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10),
    registry=None,
)


class _SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        """Yield the gauges, or none while the database is down, so that request metrics still answer."""
        with suppress(OperationalError, InterfaceError):
            yield from self._gauges()

    def _gauges(self) -> Iterator[GaugeMetricFamily]:
        now, counts = timezone.now(), Job.objects.values_list("kind", "state").annotate(Count("pk"))
        jobs = GaugeMetricFamily("streetscribe_jobs", "Jobs by kind and state.", labels=["kind", "state"])
        found = {(kind, state): count for kind, state, count in counts}
        for key in ((kind, state) for kind in HANDLERS for state in JobState.values):
            jobs.add_metric(key, found.get(key, 0))
        yield jobs
        since = Job.objects.filter(state=JobState.QUEUED).aggregate(first=Min("created_at", default=now))[
            "first"
        ]
        held = Lease.objects.filter(ended_at=None, expires_at__gt=now)
        for name, about, value in (
            (
                "oldest_queued_job_seconds",
                "The age of the oldest job that waits.",
                (now - since).total_seconds(),
            ),
            ("people_at_work", "People who hold a task.", held.values("user").distinct().count()),
            (
                "chunks_in_review",
                "Chunks that await a spot-check.",
                Chunk.objects.filter(state=ChunkState.IN_REVIEW).count(),
            ),
        ):
            yield GaugeMetricFamily(f"streetscribe_{name}", about, value)


def exposition() -> bytes:
    registry = prometheus_client.CollectorRegistry()
    registry.register(MultiProcessCollector(None) if FOLDER_VARIABLE in os.environ else REQUESTS)  # type: ignore[no-untyped-call]
    registry.register(_SiteCollector())
    return prometheus_client.generate_latest(registry)
