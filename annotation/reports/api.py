from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.accounts.authentication import caller
from annotation.images.models import Image
from annotation.projects.access import project_for, require
from annotation.projects.models import Project, Role
from annotation.reports import chunks, gallery, history, hours, personal, progress, serializers, statistics
from annotation.rest.bodies import PageQuerySerializer, page, page_shape, query


class WaitingView(APIView):
    @extend_schema(summary="The work that waits for you", responses=serializers.WaitingSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        role = require(request, project_id, Role.ANNOTATOR)
        return Response(progress.waiting_for(Project.objects.get(pk=project_id), caller(request), role))


class ProgressView(APIView):
    @extend_schema(summary="Images by stage and split (admin)", responses=serializers.ProgressSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(progress.progress(project_for(request, project_id, Role.ADMIN)))


class ImagesView(APIView):
    @extend_schema(
        summary="Images, newest first (admin)",
        parameters=[serializers.GalleryQuerySerializer],
        responses=page_shape(serializers.CardSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        asked = query(serializers.GalleryQuerySerializer, request)
        return Response(page(gallery.photos(project, asked), request, gallery.cards))


class StatisticsView(APIView):
    @extend_schema(
        summary="Lines by direction, characters and their frequencies (admin)",
        responses=serializers.StatisticsSerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(statistics.statistics(project_for(request, project_id, Role.ADMIN)))


class ImageView(APIView):
    @extend_schema(
        summary="An image with its labels, blurs and history (admin)",
        responses=serializers.ImageDetailSerializer,
    )
    def get(self, request: Request, image_id: int) -> Response:
        image = Image.objects.get(pk=image_id)
        require(request, image.project_id, Role.ADMIN)
        return Response(history.detail(image))


class ChunksView(APIView):
    @extend_schema(
        summary="Chunks and their rounds, newest first (reviewer)",
        parameters=[PageQuerySerializer],
        responses=page_shape(serializers.ChunkSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        admin = require(request, project_id, Role.REVIEWER) == Role.ADMIN
        project = Project.objects.get(pk=project_id)
        show = partial(chunks.rows, project, viewer=caller(request), with_costs=admin)
        return Response(page(project.chunks.select_related("annotator"), request, show))


class HoursView(APIView):
    @extend_schema(
        summary="Hours and cost by person and activity (admin)", responses=serializers.HoursSerializer
    )
    def get(self, request: Request, project_id: int) -> Response:
        return Response(hours.by_person(project_for(request, project_id, Role.ADMIN)))


class RecordView(APIView):
    @extend_schema(summary="Your work, accuracy, hours and earnings", responses=serializers.RecordSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        return Response(personal.record(project_for(request, project_id, Role.ANNOTATOR), caller(request)))


class LateWorkView(APIView):
    @extend_schema(
        summary="Work submitted after its task had passed on: yours, or for an admin everybody's",
        parameters=[PageQuerySerializer],
        responses=page_shape(serializers.LateWorkSerializer),
    )
    def get(self, request: Request, project_id: int) -> Response:
        admin = require(request, project_id, Role.ANNOTATOR) == Role.ADMIN
        drafts = personal.late_work(Project.objects.get(pk=project_id), None if admin else caller(request))
        return Response(page(drafts, request, personal.late_rows))
