"""Uploads, previews and imports of photos and labels."""

from collections.abc import Mapping
from typing import IO, Any

from django.core.exceptions import TooManyFilesSent
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers
from rest_framework.exceptions import ParseError, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.framework.access import project_for, require
from annotation.api.framework.authentication import caller
from annotation.api.framework.bodies import Serializer, body
from annotation.api.jobs import JobSerializer
from annotation.datasets import uploads
from annotation.datasets.models import Frame, Standing, Upload
from annotation.images.models import Split
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.labeling.models import DRAWN_KINDS
from annotation.projects.models import Role
from annotation.projects.selectors import may_contribute
from annotation.workflows.label_import import ImportOptions
from annotation.workflows.uploads import contribute, start_import
from mlcore.formats.file_labels import RowFormat
from mlcore.formats.text_file import codec_named

MAX_REQUEST_BYTES = 2**30


class UploadSerializer(Serializer):
    id = serializers.IntegerField()


class FilesSerializer(Serializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    paths = serializers.ListField(
        child=serializers.CharField(max_length=1000),
        required=False,
        help_text="Each file's path in its folder.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs["paths"] = attrs.get("paths") or [file.name for file in attrs["files"]]
        if len(attrs["paths"]) != len(attrs["files"]):
            raise serializers.ValidationError(_("Give one path for each file, or none."))
        return attrs


class ImportOptionsSerializer(Serializer):
    standing = serializers.ChoiceField(
        Standing.choices, required=False, help_text="What the labels come in as."
    )
    tasks = serializers.ChoiceField(
        DRAWN_KINDS, required=False, help_text="For photos that lack such a label."
    )
    split = serializers.ChoiceField(Split.choices, required=False)
    frame = serializers.ChoiceField(
        Frame.choices, required=False, help_text="The pixels that labels of EXIF-rotated photos refer to."
    )
    no_blur = serializers.BooleanField(required=False, help_text="Declare the photos already anonymous.")
    replace_labels = serializers.BooleanField(
        required=False, help_text="Store the labels as revisions of those that people have made or edited."
    )
    create_fields = serializers.BooleanField(
        required=False, help_text="Add the fields, choices and signs that the files have to the project."
    )
    encoding = serializers.CharField(
        max_length=40,
        required=False,
        help_text="Of the label files, such as big5. UTF-8, UTF-16 and GBK need none.",
    )
    rows = serializers.ChoiceField(
        [one.value for one in RowFormat],
        required=False,
        help_text="The layout of files with a line of text a row.",
    )
    text_field = serializers.CharField(
        max_length=100, required=False, help_text="The attribute, control or field that holds a line's text."
    )
    empty_is_no_text = serializers.BooleanField(
        required=False,
        help_text="Take a frame without shapes for a photo without text, not for an untouched one.",
    )
    difficult_is_legible = serializers.BooleanField(
        required=False, help_text="Take a line that is marked difficult, and has a text, for legible."
    )

    def validate_encoding(self, name: str) -> str:
        codec_named(name)
        return name


class BucketSerializer(ImportOptionsSerializer):
    address = serializers.RegexField(r"^s3://.", max_length=1100, help_text="s3://bucket/prefix")


class ContributionSerializer(Serializer):
    received = serializers.IntegerField()
    refused = serializers.ListField(child=serializers.CharField())


class BoundedMultiPartParser(parsers.MultiPartParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        too_much = ParseError(_("Send at most 100 files and 1 GB in one request."))
        if parser_context and int(parser_context["request"].META["CONTENT_LENGTH"]) > MAX_REQUEST_BYTES:
            raise too_much
        try:
            return super().parse(stream, media_type, parser_context)
        except TooManyFilesSent:
            raise too_much from None


def _upload(request: Request, upload_id: int) -> Upload:
    upload = Upload.objects.get(pk=upload_id)
    require(request, upload.project_id, Role.ADMIN)
    return upload


class UploadsView(APIView):
    @extend_schema(summary="Begin an upload (admin)", request=None, responses={201: UploadSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        return Response({"id": project_for(request, project_id, Role.ADMIN).uploads.create().pk}, status=201)


class UploadFilesView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(
        summary="Add photos and label files (admin)", request=FilesSerializer, responses={204: None}
    )
    def post(self, request: Request, upload_id: int) -> Response:
        upload = _upload(request, upload_id)
        given = body(FilesSerializer, request)
        uploads.add_files(upload=upload, named=zip(given["paths"], given["files"], strict=True))
        return Response(status=204)


class UploadImportView(APIView):
    @extend_schema(
        summary="Import the upload (admin)", request=ImportOptionsSerializer, responses={202: JobSerializer}
    )
    def post(self, request: Request, upload_id: int) -> Response:
        upload = _upload(request, upload_id)
        options = body(ImportOptionsSerializer, request)
        ImportOptions.of(options).check(upload.project)
        return Response(
            JobSerializer(start_import(upload=upload, by=caller(request), **options)).data, status=202
        )


class UploadPreviewView(APIView):
    @extend_schema(
        summary="Draw a few of the upload's labels on their photos, storing nothing (admin)",
        request=ImportOptionsSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, upload_id: int) -> Response:
        upload = _upload(request, upload_id)
        job = uploads.preview(upload=upload, by=caller(request), **body(ImportOptionsSerializer, request))
        return Response(JobSerializer(job).data, status=202)


class BucketImportView(APIView):
    @extend_schema(
        summary="Import the photos and labels below an S3 prefix (site admin)",
        request=BucketSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ADMIN)
        if not caller(request).is_superuser:
            raise PermissionDenied(_("Only a site admin can use the server's access to S3."))
        options = body(BucketSerializer, request)
        address = options.pop("address")
        ImportOptions.of(options).check(project)
        job = jobs.create(project=project, kind=JobKind.IMPORT, by=caller(request), images=address, **options)
        return Response(JobSerializer(job).data, status=202)


class ContributionsView(APIView):
    parser_classes = [BoundedMultiPartParser]

    @extend_schema(
        summary="Add photos of your own, if an admin has allowed it",
        request=FilesSerializer,
        responses=ContributionSerializer,
    )
    def post(self, request: Request, project_id: int) -> Response:
        project = project_for(request, project_id, Role.ANNOTATOR)
        if not may_contribute(project, caller(request)):
            raise PermissionDenied(_("Your role in this project does not allow that."))
        photos = body(FilesSerializer, request)["files"]
        return Response(contribute(project=project, by=caller(request), photos=photos))
