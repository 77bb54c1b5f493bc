from annotation.rest.paths import path
from annotation.work import api_labelling, api_members, api_photos, api_reading, api_review, api_tasks

urlpatterns = [
    path("projects/<id:project_id>/claim", api_labelling.ClaimView.as_view()),
    path("leases/<id:lease_id>/draft", api_labelling.DraftView.as_view()),
    path("leases/<id:lease_id>/submit", api_labelling.SubmitView.as_view()),
    path("leases/<id:lease_id>/skip", api_labelling.SkipView.as_view()),
    path("leases/<id:lease_id>/activity", api_labelling.LabellingActivityView.as_view()),
    path("leases/<id:lease_id>/read", api_reading.ReadView.as_view()),
    path("images/<id:image_id>/crop", api_photos.CropView.as_view()),
    path("images/<id:image_id>/file", api_photos.PhotoView.as_view()),
    path("images/<id:image_id>/thumbnail", api_photos.ThumbnailView.as_view()),
    path("projects/<id:project_id>/review", api_review.ReviewClaimView.as_view()),
    path("review-items/<id:item_id>/verdict", api_review.VerdictView.as_view()),
    path("review-items/<id:item_id>/activity", api_review.ReviewActivityView.as_view()),
    path("chunks/<id:chunk_id>/close", api_review.CloseChunkView.as_view()),
    path("projects/<id:project_id>/tasks", api_tasks.TasksView.as_view()),
    path("projects/<id:project_id>/tasks/withdraw", api_tasks.WithdrawTasksView.as_view()),
    path("projects/<id:project_id>/members/<id:user_id>", api_members.MemberView.as_view()),
]
