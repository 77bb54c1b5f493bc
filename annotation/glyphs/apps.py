from django.apps import AppConfig

from annotation.jobs.kinds import KINDS, JobKind


class GlyphsConfig(AppConfig):
    name = "annotation.glyphs"

    def ready(self) -> None:
        KINDS["glyphs"] = JobKind("annotation.glyphs.indexes.run", isolated=True)
        KINDS["letter"] = JobKind("annotation.glyphs.lettering.run", isolated=True)
