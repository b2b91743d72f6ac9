from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Raw HTML stays text. Images are off too, since nothing loads from another host.
_RENDERER = MarkdownIt("js-default", {"html": False}).disable("image")


def markdown(source: str) -> SafeString:
    # Column alignment comes as an inline style, which the content security policy forbids.
    html: str = _RENDERER.render(source)
    return mark_safe(html.replace(' style="text-align:', ' class="align-'))
