"""An edit's reason as a Word comment."""

from functools import cached_property

from plainer.formats.office import Element, attribute, set_text
from plainer.formats.word.elements import make
from plainer.formats.word.parts import Parts
from plainer.formats.word.revisions import Reviser


def takes_comments(paragraph: Element) -> bool:
    """Word allows none in headers, footers or text boxes."""
    return next(paragraph.iterancestors("{*}hdr", "{*}ftr", "{*}txbxContent"), None) is None


class Comments:
    def __init__(self, parts: Parts, reviser: Reviser) -> None:
        self._parts = parts
        self._reviser = reviser

    @cached_property
    def _root(self) -> Element:
        return self._parts.change_or_add("comments")

    def add(self, reason: str) -> tuple[list[Element], list[Element]]:
        """The elements that go before and after the words that the new comment is about."""
        root = self._root
        set_text(text := make(root, "t"), reason)
        paragraph = make(root, "p", make(root, "r", make(root, "annotationRef")), make(root, "r", text))
        root.append(comment := self._reviser.signed(root, "comment", paragraph))
        number = attribute(comment, "id")
        reference = make(root, "r", make(root, "commentReference", id=number))
        return [make(root, "commentRangeStart", id=number)], [make(root, "commentRangeEnd", id=number), reference]
