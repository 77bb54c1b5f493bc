"""Jobs: their progress, cancelling and retrying."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.bodies import PageQuerySerializer, page, page_serializer, query
from annotation.jobs import services
from annotation.jobs.models import Job
from annotation.projects.models import Role


class JobSerializer(serializers.ModelSerializer[Job]):
    report = serializers.DictField(read_only=True, help_text="Depends on the kind; see docs/api.md.")

    class Meta:
        model = Job
        fields = read_only_fields = [
            "id", "kind", "state", "progress", "report", "error", "created_at", "finished_at"
        ]  # fmt: skip


class JobQuerySerializer(PageQuerySerializer):
    kind = serializers.CharField(
        required=False,
        help_text="Such as import or train; docs/api.md lists them.",
    )


def job_for(request: Request, job_id: int) -> Job:
    job = Job.objects.get(pk=job_id)
    require(request, job.project_id, Role.ADMIN)
    return job


class JobsView(APIView):
    @extend_schema(
        summary="Jobs (admin)", parameters=[JobQuerySerializer], responses=page_serializer(JobSerializer)
    )
    def get(self, request: Request, project_id: int) -> Response:
        jobs = project_for(request, project_id, Role.ADMIN).jobs.all()
        if kind := query(JobQuerySerializer, request).get("kind"):
            jobs = jobs.filter(kind=kind)
        return Response(page(jobs, request, lambda rows: JobSerializer(rows, many=True).data))


class JobView(APIView):
    @extend_schema(summary="A job's progress and report (admin)", responses=JobSerializer)
    def get(self, request: Request, job_id: int) -> Response:
        return Response(JobSerializer(job_for(request, job_id)).data)


class JobCancelView(APIView):
    @extend_schema(summary="Cancel a job (admin)", request=None, responses={204: None})
    def post(self, request: Request, job_id: int) -> Response:
        services.cancel(job_for(request, job_id))
        return Response(status=204)


class JobRetryView(APIView):
    @extend_schema(summary="Try a job again (admin)", request=None, responses={204: None})
    def post(self, request: Request, job_id: int) -> Response:
        services.retry(job_for(request, job_id))
        return Response(status=204)
