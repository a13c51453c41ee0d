"""Making WordprocessingML elements in the namespace, strict or transitional, that a file already uses."""

from plainer.formats.office import Element, local_name


def named(like: Element, name: str) -> str:
    return str(like.tag).removesuffix(local_name(like)) + name


def make(like: Element, tag: str, /, *children: Element, **attributes: object) -> Element:
    element = like.makeelement(named(like, tag), {named(like, key): str(value) for key, value in attributes.items()})
    element.extend(children)
    return element


def is_strict(element: Element) -> bool:
    return str(element.tag).startswith("{http://purl.oclc.org/")
