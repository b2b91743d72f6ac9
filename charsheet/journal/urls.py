from django.urls import path

from charsheet.journal import views

app_name = "journal"
urlpatterns = [
    path("", views.show, name="show"),
    path("new/", views.write, name="write"),
    path("<int:journal_pk>/edit/", views.edit, name="edit"),
    path("<int:journal_pk>/reveal/", views.reveal, name="reveal"),
    path("<int:journal_pk>/readers/", views.choose_readers, name="readers"),
    path("<int:journal_pk>/delete/", views.delete, name="delete"),
    path("<int:journal_pk>/<slug:picture_digest>.webp", views.picture, name="picture"),
]
