"""How each kind of job is run."""

from annotation.jobs.kinds import HANDLERS, Handler, JobKind
from annotation.learning.services import refuse_second_run
from annotation.selection.services import refuse_second_selection

HANDLERS.update(
    {
        JobKind.IMPORT: Handler("annotation.workflows.importing.run"),
        JobKind.PREVIEW: Handler("annotation.datasets.preview.run"),
        JobKind.BLUR: Handler("annotation.privacy.blurring.run", "predict", isolated=True),
        JobKind.RELEASE: Handler("annotation.datasets.releases.run"),
        JobKind.EXPORT: Handler("annotation.datasets.exporting.run"),
        JobKind.TRAIN: Handler(
            "annotation.learning.training.run", "train", isolated=True, guard=refuse_second_run
        ),
        JobKind.PREFILL: Handler("annotation.learning.prefill.run", "predict", isolated=True),
        JobKind.SCREEN: Handler("annotation.learning.screening.run", "predict", isolated=True),
        JobKind.SCORE: Handler("annotation.selection.scoring.run", "predict", isolated=True),
        JobKind.SELECT: Handler(
            "annotation.selection.select_job.run", isolated=True, guard=refuse_second_selection
        ),
        JobKind.GLYPHS: Handler("annotation.glyphs.indexes.run", isolated=True),
        JobKind.LETTER: Handler("annotation.glyphs.character_shapes.run", isolated=True),
        JobKind.INDEX: Handler("annotation.lines.index.run"),
        JobKind.REPLACE: Handler("annotation.lines.replacing.run"),
        JobKind.FIELDS: Handler("annotation.learning.field_suggestions.run"),
        JobKind.COPY_MODEL: Handler("annotation.workflows.copying.copy_model"),
        JobKind.DELETE: Handler("annotation.workflows.deleting.run"),
    }
)
