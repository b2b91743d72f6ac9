"""The URLs of the admin's page."""

from django.urls import path

from charsheet.hosting.views import admin

app_name = "hosting"

urlpatterns = [
    path("", admin.list_accounts, name="accounts"),
    path("invite/", admin.invite, name="invite"),
    path("backup/", admin.download_backup, name="backup"),
    path("accounts/<int:pk>/password/", admin.show_password_link, name="password_link"),
    path("accounts/<int:pk>/active/", admin.set_active, name="set_active"),
    path("accounts/<int:pk>/admin/", admin.set_admin, name="set_admin"),
    path("accounts/<int:pk>/delete/", admin.delete_account, name="delete_account"),
]
