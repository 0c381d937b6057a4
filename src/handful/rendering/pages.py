"""Renders pages. Whatever comes from a user is escaped."""

from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined, select_autoescape


def render_page(package: str, template: str, **content: Any) -> str:
    """Fill a file of a package's `templates` folder. It may extend our base.html."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("handful.rendering")]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(content)
