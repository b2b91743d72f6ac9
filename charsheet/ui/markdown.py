from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Raw HTML stays text. Images are off too, since nothing loads from another host.
_RENDERER = MarkdownIt("js-default", {"html": False, "maxNesting": 10}).disable("image")


@lru_cache(maxsize=64)
def markdown(source: str) -> SafeString:
    # Column alignment comes as an inline style, which the content security policy forbids.
    html: str = _RENDERER.render(source)
    return mark_safe(html.replace(' style="text-align:', ' class="align-'))
