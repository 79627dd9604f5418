"""Our templates, by name. Whatever a user wrote stays text in them."""

from jinja2 import Environment, PackageLoader, StrictUndefined

template = Environment(
    loader=PackageLoader("puzzlelib.publish"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
).get_template
