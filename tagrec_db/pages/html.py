"""Renders a page as one HTML file: no scripts, and nothing fetched."""

from html import escape
from pathlib import Path

from tagrec_db.errors import InputError
from tagrec_db.pages.content import Block, Column, Headline, Page, Section, Table
from tagrec_db.pages.plots import draw_svg
from tagrec_db.pages.text import inert
from tagrec_db.whole_files import replacing

_START = '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<meta name="generator" content="tagrec">\n'


def write_html(page: Page, path: Path | str) -> None:
    """Write the page. It replaces an earlier page of ours, but no other file."""
    check_destination(path)
    with replacing(path) as file:
        file.write(render_html(page))


def check_destination(path: Path | str) -> None:
    """Refuse a path that `write_html` would refuse, so that long work can fail before it starts."""
    path = Path(path).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: name a file in a folder that exists.")
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_START)) not in (b"", _START.encode()):
                raise InputError(f"{path} exists and is not a page that tagrec wrote. Choose another name.")


def render_html(page: Page) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    numbered = list(enumerate(page.sections, 1))
    links = "".join(f'<a href="#section-{number}">{_text(section.title)}</a>' for number, section in numbered)
    sections = "\n".join(_section(section, f"section-{number}") for number, section in numbered)
    return f"""{_START}<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_text(page.title)}</title>
<style>
{style}</style>
</head>
<body>
<header>
<h1>{_text(page.title)}</h1>
<p>{_text(page.subtitle)}</p>
{f"<nav>{links}</nav>" if len(numbered) > 1 else ""}
</header>
<main>
{sections}
</main>
</body>
</html>
"""


def _section(section: Section, name: str) -> str:
    blocks = "\n".join(_block(block, f"{name}-{place}") for place, block in enumerate(section.blocks))
    return f'<section id="{name}">\n<h2>{_text(section.title)}</h2>\n{blocks}\n</section>'


def _block(block: Block, name: str) -> str:
    if isinstance(block, str):
        return f"<p>{_text(block)}</p>"
    if isinstance(block, Headline):
        figures = (f"<div><dt>{_text(key)}</dt><dd>{_text(value)}</dd></div>" for key, value in block.figures.items())
        return f"<dl>{''.join(figures)}</dl>"
    if block.is_empty:
        body = '<p class="none">Nothing to show.</p>'
    elif isinstance(block, Table):
        body = _table(block)
    else:
        body = f'<div class="plot" role="img" aria-label="{_text(block.title)}">{draw_svg(block, name)}</div>'
    note = f"<small>{_text(block.note)}</small>" if block.note else ""
    return (
        f'<figure class="{"wide" if block.wide else "half"}"><figcaption>{_text(block.title)}</figcaption>\n'
        f"{body}{note}</figure>"
    )


def _table(table: Table) -> str:
    kinds = [(column, _kind(column, table)) for column in table.columns]
    head = "".join(f'<th scope="col" class="{kind}">{_text(column.label)}</th>' for column, kind in kinds)
    rows = (
        "".join(f'<td class="{kind}">{_text(column.text(row))}</td>' for column, kind in kinds) for row in table.rows
    )
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'


def _kind(column: Column, table: Table) -> str:
    return "code" if column.code else "number" if column.is_numeric(table.rows) else "text"


def _text(text: str) -> str:
    return escape(inert(text))
