from annotation.glyphs import api
from annotation.rest.paths import path

urlpatterns = [
    path("projects/<id:project_id>/glyphs", api.GlyphsView.as_view()),
    path("projects/<id:project_id>/fonts", api.FontsView.as_view()),
    path("projects/<id:project_id>/fonts/<id:font_id>", api.FontView.as_view()),
    path("projects/<id:project_id>/lettering", api.LetteringView.as_view()),
    path("projects/<id:project_id>/shape-search", api.ShapeSearchView.as_view()),
]
