"""Puts a cell's pictures side by side, because a laptop has no room for one below the other.

JupyterLab gives each output a box of its own, and a picture has three: its label, its still and its
frame. The label says which column they belong in. Other kinds of notebook ignore all this.
"""

_BOX = ".jp-OutputArea-child"


def _boxes_of(column: str) -> str:
    label = f"{_BOX}:has(.gifcast-{column})"
    return f":is({label}, {label} + *, {label} + * + *)"


_STYLE = f"""<style>@media (min-width: 800px) {{
.jp-OutputArea:has(.gifcast-right) {{
  display: grid;
  grid-auto-flow: dense;
  column-gap: 8px;
  grid-template-columns: calc(50% - 4px + var(--jp-cell-prompt-width, 0px) / 2) minmax(0, 1fr);
  & > * {{ grid-column: 1 / -1; }}
  & > {_boxes_of("left")} {{ grid-column: 1; }}
  & > {_boxes_of("right")} {{ grid-column: 2; }}
  & > {_boxes_of("right")} > .jp-OutputPrompt {{ display: none; }}
}}
}}</style>"""


def label_html(markup: str, place: int) -> str:
    """The label of the picture that has this `place` in its cell, counted from 0."""
    if place % 2 == 0:
        return f'<div class="gifcast-left">{markup}</div>'
    return f'<div class="gifcast-right">{markup}</div>{_STYLE}'
