"""Markup that says for certain that its lists are not content.

Doubtful cases are left to the `auto` method, which weighs a list's surroundings.
"""

_TAGS = frozenset({"nav"})
_ROLES = frozenset(
    """navigation menu menubar toolbar contentinfo banner search listbox doc-toc
    doc-endnotes""".split()
)
_NAMES = frozenset(
    """navbox vertical-navbox navbar navigation-box authority-control portalbox portal-bar
    side-box sistersitebox catlinks toc table-of-contents mw-references-wrap footnotes
    nav navbar-nav navigation menu main-menu sub-menu submenu dropdown-menu nav-menu main-nav
    breadcrumb breadcrumbs pagination pager site-footer site-header""".split()
)
_WIKI_NAMES = frozenset({"sidebar", "metadata", "ambox"})


def is_furniture(tag: str, names: list[str], role: str, on_wiki: bool) -> bool:
    """`names` are the element's id and classes, in lower case."""
    return (
        tag in _TAGS
        or tag == "footer"
        or role in _ROLES
        or not _NAMES.isdisjoint(names)
        or (tag == "ol" and "references" in names)
        or (on_wiki and not _WIKI_NAMES.isdisjoint(names))
    )


def is_content(tag: str, names: list[str], role: str, on_wiki: bool) -> bool:
    """The page's main part, even where an unclosed menu seems to hold it."""
    if on_wiki:
        return "mw-content-text" in names
    return tag == "main" or role == "main"
