"""The figures of any report as SVG files that stand alone.

They are cut from the finished page, so a saved figure is always the one that was shown. Drawing
programs and word processors know little CSS, so the page's rules are written out as attributes.
"""

import html
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from verifier.support.outputs import FIGURE_MARK

# Users' text is escaped in a page, so none of it can look like these tags.
_FIGURE = re.compile(r"<figure\b.*?(?=(?:</figcaption>\s*)?</figure>)", re.DOTALL)
_DRAWING = re.compile(r"<svg\b[^>]* data-name=.*?</svg>", re.DOTALL)
_CAPTION = re.compile(r'<figcaption\b[^>]*>(.*?)(?:<a class="save"|\Z)', re.DOTALL)
_KEY = re.compile(r'<span class="key (hue\d+)">([^<]*)</span>(?:&nbsp;<bdi[^>]*>([^<]*))?')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PAINT = re.compile(r"--.*|fill.*|stroke.*|opacity|font-(size|weight|style)|text-anchor")
_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_LEGEND_LINE, _LETTER_WIDTH = 26, 7.5

# An element's tag and classes.
Names = frozenset[str]
# For an element and each of its ancestors: its names, and those of the sibling before it.
Lineage = tuple[tuple[Names, Names], ...]
Rule = tuple[list[str], dict[str, str]]


def figures_of(page: str) -> dict[str, str]:
    """Each figure by the name of its file, which is the `data-name` of its <svg>."""
    return {name: drawing for _, name, drawing in _figures(page)}


def with_links(page: str) -> str:
    """The page, with a link that saves each figure. The link holds the file, so needs no script."""
    for end, name, drawing in reversed(list(_figures(page))):
        address = f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"
        link = f'class="save" download="{name}" aria-label="Save as SVG: {name}" href="{address}"'
        page = f"{page[:end]} <a {link}>Save as SVG</a>{page[end:]}"
    return page


def _figures(page: str) -> Iterator[tuple[int, str, str]]:
    """Where each figure's caption ends in the page, its file's name, and the file."""
    rules, seen = _rules(page), Counter[str]()
    for figure in _FIGURE.finditer(page):
        if not (inline := _DRAWING.search(figure[0])):
            continue
        markup = re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), inline[0])
        root = fromstring(_NOT_IN_XML.sub("\ufffd", markup))
        seen[name := root.attrib.pop("data-name")] += 1
        _add_legend(root, list(dict.fromkeys(_KEY.findall(figure[0]))))
        _paint(root, ((_names(root) | {":root"}, frozenset()),), {}, rules, {})
        _frame(root, "".join(_CAPTION.findall(figure[0])))
        number = f"-{seen[name]}" * (seen[name] > 1)
        drawing = f"<!-- {FIGURE_MARK} -->\n{tostring(root, 'unicode')}\n"
        yield figure.end(), f"{name}{number}.svg", drawing


def _add_legend(root: Element, keys: Sequence[tuple[str, str, str]]) -> None:
    """The page has the legend of a figure's colours in HTML, and a file needs it drawn."""
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    x, y = left + width, top + height - _LEGEND_LINE / 3
    for hue, letters, name in keys:
        name = _plain(name)
        room = 40 + _LETTER_WIDTH * len(name)
        if x + room > left + width:
            x, y = left, y + _LEGEND_LINE
        key = SubElement(root, "g", {"class": hue, "transform": f"translate({x + 12:g} {y:g})"})
        SubElement(key, "circle", r="10")
        SubElement(key, "text", {"class": "point", "y": "3.5"}).text = _plain(letters)
        SubElement(key, "text", {"class": "start", "x": "15", "y": "4"}).text = name
        x += room
    if keys:
        root.set("viewBox", f"{left:g} {top:g} {width:g} {y - top + _LEGEND_LINE / 2:.0f}")


def _frame(root: Element, caption: str) -> None:
    """Give it a size, a typeface, a white ground and its words."""
    left, top, width, height = root.attrib["viewBox"].split()
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "width": width, "height": height}
    root.set("font-family", "Helvetica, Arial, sans-serif")
    title, description = Element("title"), Element("desc")
    title.text, description.text = root.get("aria-label"), _plain(caption)
    ground = Element("rect", x=left, y=top, width=width, height=height, fill="#fff")
    root[:0] = title, description, ground
    # Links lead to places in the page.
    for link in root.iter("a"):
        link.tag = "g"
        link.attrib.pop("href", None)


def _plain(markup: str) -> str:
    words = html.unescape(re.sub(r"<[^>]*>", "", markup)).split()
    return _NOT_IN_XML.sub("\ufffd", " ".join(words))


def _rules(page: str) -> list[Rule]:
    """The rules that colour or letter something on any screen, from the weakest."""
    sheet = "".join(re.findall(r"<style>(.*?)</style>", page, re.DOTALL))
    sheet = re.sub(r"/\*.*?\*/|@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}", "", sheet, flags=re.DOTALL)
    rules = [
        (selector.split(), paint)
        for selectors, body in re.findall(r"([^{}]+)\{([^{}]*)\}", sheet)
        if (paint := _declarations(body))
        for selector in selectors.split(",")
    ]

    def specificity(rule: Rule) -> tuple[int, int]:
        return "".join(rule[0]).count("."), sum(step[0].isalpha() for step in rule[0])

    return sorted(rules, key=specificity)


def _declarations(body: str) -> dict[str, str]:
    pairs = re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", body)
    return {name: value for name, value in pairs if _PAINT.fullmatch(name)}


def _names(element: Element) -> Names:
    return frozenset([element.tag, *(f".{name}" for name in element.get("class", "").split())])


def _paint(
    element: Element,
    lineage: Lineage,
    variables: Mapping[str, str],
    rules: Sequence[Rule],
    found: dict[Lineage, dict[str, str]],
) -> None:
    """`found` keeps what the rules say of each kind of element, since a figure has few kinds."""
    if lineage not in found:
        applying = (paint for steps, paint in rules if _selects(steps, lineage))
        found[lineage] = {name: value for paint in applying for name, value in paint.items()}
    own = found[lineage] | _declarations(element.attrib.pop("style", ""))
    variables = {**variables, **{name: own.pop(name) for name in [*own] if name.startswith("--")}}
    for name, value in own.items():
        element.set(name, _VARIABLE.sub(lambda use: variables.get(use[1], "inherit"), value))
    before: Names = frozenset()
    for child in element:
        _paint(child, (*lineage, (_names(child), before)), variables, rules, found)
        before = _names(child)


def _selects(steps: Sequence[str], lineage: Lineage) -> bool:
    """Selectors may have tags, classes, descendants and `+`. Any other selects nothing."""
    (own, before), (*outer, last) = lineage[-1], steps
    if not _is_named(last, own):
        return False
    if outer[-1:] == ["+"]:
        return _selects(outer[:-1], (*lineage[:-1], (before, frozenset())))
    return not outer or any(_selects(outer, lineage[:end]) for end in range(1, len(lineage)))


def _is_named(step: str, names: Names) -> bool:
    return names.issuperset(re.findall(r"\.?[^.]+", step))
