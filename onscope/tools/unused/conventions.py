"""Files that are found by their name or place. To teach it a framework, add a line here."""

import re


def _paths(*patterns: str) -> re.Pattern[str]:
    """Each pattern starts at a folder boundary. It must say `$` to end at the path's end."""
    return re.compile(rf"(?:^|/)(?:{'|'.join(patterns)})")


JS = r"\.(?:[cm]?[jt]sx?|vue|svelte|astro)$"

# In use, wherever they are.
ALWAYS_USED = _paths(
    r"\.",
    r"(?i:readme|licen[cs]e|copying|notice|authors|change(s|log)|history|contributing|security"
    r"|code.of.conduct|agents|claude)[^/]*(?<!\.py)(?<!\.js)(?<!\.ts)(?<!\.[jt]sx)(?<!css)$",
    r"(?i:(gnu)?makefile|justfile|procfile|pipfile|gemfile|vagrantfile|dockerfile[^/]*)$",
    r"(package\.json|pyproject\.toml|setup\.cfg|tox\.ini|pytest\.ini|MANIFEST\.in|py\.typed)$",
    r"([jt]sconfig[^/]*\.json|requirements[^/]*\.txt|(docker-)?compose[^/]*\.ya?ml)$",
    r"[^/]*(\.lock|-lock\.(json|yaml)|\.pyi|\.d\.[cm]?ts|\.conf\.py)$",
    r"(__init__|__main__|main|manage|setup|conftest|wsgi|asgi)\.py$",
    r"(noxfile|fabfile|sitecustomize|usercustomize)\.py$",
    r"(docs?|source)/conf\.py$",
    rf"[^/]+\.(config|conf)(\.[\w-]+)*{JS}",
    rf"(?i:gulpfile|gruntfile|knexfile|gatsby-\w+|setupTests|setupProxy)[^/]*{JS}",
    r"migrations/.*\.py$",
    r"management/commands/.*\.py$",
    r"templatetags/.*\.py$",
)
# In use when they are directly in a project's folder, or in its src/.
ENTRY_POINT = re.compile(
    rf"(src/)?((index|main|app|App|server|cli)(\.\w+)?{JS}|(app|run|server)\.py$|index\.html$)"
)

# Something may find these by name; the project alone cannot tell.
MAY_BE_FOUND = {
    "a tool or framework may find it by name": _paths(
        r"(conf|config|settings|local_settings|tasks|dodo|locustfile|hatch_build|pdm_build|build"
        r"|app|server|lambda_function|handler|function_app|streamlit_app|gunicorn\w*|celeryconfig"
        r"|hook-[\w.]+|conanfile|\w+_(config|settings)|\w+_wsgi)\.py$",
        r"(alembic|custom_components|features/steps)/.*\.py$",
        rf"(sw|service-?[wW]orker|[\w.-]*-sw|[\w.-]+\.setup|webpack[\w.-]*|(?i:\w*[jc]akefile)){JS}",
        rf"(main|server|app|cli|plopfile|dangerfile){JS}",
        r"(icon|splash)\.\w+$",
        r"(migrations?|seeds|seeders|functions|netlify|workers?|locales?|i18n)/",
        r"(\[[^/]*\]|\+)[^/]*$",
    ),
    "may be run or opened by hand": _paths(
        r"(examples?|samples?|demos?|bench(marks?)?|notebooks|contrib)/"
    ),
    "may be test data": _paths(r"(fixtures?|testdata|test_data|testing|mocks|snapshots)/"),
    "may be a test that the type checker runs": _paths(
        r"(types?|typings?|typescript|ts)[-_]?tests?/|tests?[-_](types?|typings?|typescript|ts)/"
    ),
    "may be linked from outside": _paths(
        r"(docs?(_src)?|documentation|screenshots?)/",
        r"(public|www|wwwroot|site|website|media|uploads?)/",
        r"(favicon|apple-touch|android-chrome|mstile|og\b|opengraph)[^/]*\.(png|ico|svg|jpg)$",
    ),
    "built or copied from elsewhere": _paths(
        r"(dist|build|vendor(ed)?|_vendor|third[-_]party|bower_components|generated)/"
    ),
    "a framework may render it by name": _paths(
        r"(\d{3}\w*|_?layout|error|index|default)\.(html?|pug|jade|ejs|hbs|handlebars|njk)$",
        r"(_layouts|_includes|themes?|overrides)/.*(?<!\.py)(?<!\.[jt]s)(?<!\.[jt]sx)$",
    ),
}

# Served as they are, unless the folder is a Python package that happens to have the name.
SITE_FOLDERS = {"public", "www", "site", "website"}

# Run by hand, unless the folder turns out to be one that the program imports from.
SCRIPT_FOLDER = _paths(r"(scripts?|bin|tools)/")

# The environment picks one of these. A module there that sets nothing is only a helper.
SETTINGS_MODULE = _paths(r"settings/.*\.py$")

# By a name that the project imports or has among its Django apps: what that framework loads.
_PYTHON_FRAMEWORKS = {
    "django": _paths(
        r"(admin|apps|models|urls|signals|checks|receivers|translation|search_indexes|wagtail_hooks"
        r"|cms_\w+|dynamic_preferences_registry|lookups|rules|jobs|formats|components)\.py$",
        r"[^/]+_(list|detail|form|confirm_delete|archive\w*|filter|page)\.html$",
        # Overrides of an installed app's files.
        r"(templates|static)/(admin|account|socialaccount|allauth|mfa|rest_framework"
        r"|django\w*|wagtail\w*|flatpages|comments|search|oscar|two_factor|cms)/",
        r"admin/(css|js|img|fonts)/",
        r"registration/\w*(log|password|activat|regist|sign|base)",
    ),
    "django flask celery scrapy dynaconf": SETTINGS_MODULE,
    "registration django_registration": _paths(r"registration/"),
    "django_extensions": _paths(r"scripts/"),
    "alembic flask_migrate migrate": _paths(r"versions/.*\.py$"),
    "airflow": _paths(r"(dags|plugins)/.*\.py$"),
    "scrapy": _paths(r"spiders/.*\.py$"),
    "behave pytest_bdd radish lettuce aloe": _paths(r"steps/.*\.py$"),
    "discord disnake nextcord redbot twitchio interactions hikari": _paths(r"cogs/.*\.py$"),
    "streamlit solara reflex nicegui taipy mesop panel": _paths(r"pages/.*\.py$"),
    "flask_security": _paths(r"templates/security/"),
    "dash": _paths(r"assets/", r"pages/.*\.py$"),
    "odoo ansible frappe": _paths(r""),
}
PYTHON_FRAMEWORKS = [
    (name, loads) for names, loads in _PYTHON_FRAMEWORKS.items() for name in names.split()
]

# By a dependency in package.json. Matched from the package's folder.
_ROUTES = r"(src/)?(app/)?(pages|routes|api)/"
NODE_FRAMEWORKS = {
    dependency: re.compile(pattern)
    for dependencies, pattern in {
        "next": r"(src/)?(pages/|(middleware|proxy|instrumentation[\w-]*|mdx-components)\."
        r"|app/(.*/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default"
        r"|sitemap|robots|manifest|forbidden|unauthorized|(apple-)?icon\d*|\w+-image)\.)",
        "@sveltejs/kit sapper": r"static/|src/(params/|hooks|app\.|error\.|(.*/)?\+)",
        "astro": rf"{_ROUTES}|src/(content|middleware|actions)",
        "gatsby @docusaurus/core": rf"{_ROUTES}|static/|src/(theme/|html\.|gatsby-)|sidebars",
        "@remix-run/react @react-router/dev @tanstack/react-router @tanstack/react-start "
        "@solidjs/start @builder.io/qwik-city vite-plugin-pages unplugin-vue-router vike umi": (
            rf"{_ROUTES}|(src|app)/(root|entry|routes?|router|layouts)\b"
        ),
        "expo-router": r"(src/)?app/",
        "vercel @vercel/node": r"api/|middleware\.",
        "unplugin-vue-components": r"(.*/)?components/",
        # These wire up the whole source tree by themselves.
        "nuxt nitropack ember-source sails egg @adonisjs/core "
        "meteor-node-stubs @strapi/strapi @redwoodjs/core @11ty/eleventy hexo quasar": r"",
    }.items()
    for dependency in dependencies.split()
}
# These import from other folders only when an option says so. Then any folder may be meant.
AUTO_IMPORTERS = {
    "unplugin-auto-import": re.compile(r""),
    "unplugin-vue-components": re.compile(r".*\.vue$"),
}

# A project in another language, or a site generator, has conventions that are not known here.
FOREIGN_MANIFEST = _paths(
    r"(go\.mod|Gemfile|composer\.json|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|mix\.exs"
    r"|pubspec\.yaml|[^/]*\.csproj|_config\.yml|hugo\.\w+|cookiecutter\.json|pelicanconf\.py)$"
)
TEMPLATE_FOLDER = _paths(r"([\w-]*templates|views|partials|components|src/app)/")
COLLECTED_MARK = "admin/css/base.css"  # in the folder that Django's collectstatic fills
# With one of these, src/ is compiled, and a page in it is served only if something names it.
COMPILED_FRONT_ENDS = {"@angular/core", "react", "vue", "svelte", "@sveltejs/kit"}
ASSET_FOLDER = _paths(
    r"(static|assets?|src|app|templates|views|partials|components|css|s[ac]ss|styles?|stylesheets"
    r"|im(g|ages)|icons|fonts|resources)/"
)
PLUG_IN_FOLDER = re.compile(
    r"plugins?|extensions?|addons?|commands|routes|pages|api|handlers|hooks|jobs|tasks|controllers"
    r"|models|backends|providers|middlewares?|events|listeners|config|environments"
)
