"""Settings. docs/hosting.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path

import environ

from charsheet import environment
from charsheet.data_folder import data_folder, load_or_create_secret_key

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the three top-level folders inside the package.
ASSETS = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else PACKAGE / "_assets"
BUNDLED_SUPPLEMENTS = ASSETS / "fixtures"
DATA = data_folder()

DEBUG = env.bool("CHARSHEET_DEBUG", default=False)
CHOSEN_SECRET_KEY = env.str("CHARSHEET_SECRET_KEY", default="")
SECRET_KEY = CHOSEN_SECRET_KEY or load_or_create_secret_key(DATA)
SIGN_UP_IS_OPEN = environment.sign_up_is_open()
CHOSEN_HOSTS = env.list("CHARSHEET_HOSTS", default=[])
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *CHOSEN_HOSTS]
# Where other machines find the site. `serve` sets it, if it listens to them.
NETWORK_URL = ""

# Behind a reverse proxy.
PUBLIC_URL = environment.public_url()
PROXIES = environment.trusted_proxies()
if PUBLIC_URL:
    ALLOWED_HOSTS += [PUBLIC_URL.hostname]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.geturl()]
if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These ask for includeSubDomains and preload, which would bind the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "charsheet.hosting",
    "charsheet.api",
    "charsheet.play",
    "charsheet.sharing",
    "charsheet.journal",
    "charsheet.characters",
    "charsheet.campaigns",
    "charsheet.supplements",
    "charsheet.accounts",
    "charsheet.core",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "charsheet.ui.polling.answer_idle_polls",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    # After those two, so that idle polls and static files don't wait in its line.
    "charsheet.hosting.request_queue.RequestQueue",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "charsheet.ui.time_zones.use_readers_zone",
    "django.middleware.common.CommonMiddleware",
    "charsheet.ui.middleware.ErrorsMiddleware",
    "charsheet.ui.middleware.BusyDatabaseMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "charsheet.accounts.middleware.keep_up_login",
    "charsheet.accounts.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "charsheet.sharing.middleware.GuestMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "charsheet.ui.middleware.never_cache_by_default",
    "charsheet.ui.repeats.report_redirects",
    "charsheet.ui.repeats.count_requests_once",
    "axes.middleware.AxesMiddleware",
]

# Room for a pasted table at its limit, and for a form with a long list in it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 15_000
DATA_UPLOAD_MAX_NUMBER_FILES = 100
# Of all the files in one request.
UPLOAD_MEGABYTES = 128

# How often an open page asks whether it is out of date.
POLL_MILLISECONDS = 2_000

ROOT_URLCONF = "charsheet.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "charsheet.ui.context.preferences_and_limits",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
                "charsheet.ui.templatetags.ui",
            ],
        },
    }
]
FORM_RENDERER = "charsheet.ui.forms.Renderer"

DATABASES = {"default": environment.database_settings(DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "charsheet.accounts.demo_logins.PublicPasswordValidator"},
]
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By name and address together: a table shares one address, and a stranger can't lock a user out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS: list[str] = []
AXES_USERNAME_CALLABLE = "charsheet.accounts.throttling.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
# From its last use: see `accounts.logins`.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "accounts:log_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = LOGIN_URL

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "static/"
STATIC_ROOT = DATA / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# With debug off, Django would only mail errors, and there is nobody to mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It warns of a file that it can't decode, which the user is told anyway.
        "bs4.dammit": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
