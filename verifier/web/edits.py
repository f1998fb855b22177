"""Saving what the user ticks, types and chooses, as soon as they do."""

from verifier import VerifierError
from verifier.web.cases import OpenCase
from verifier.web.inputs import handle

_LONGEST_NAME = 200


def apply_edit(case: OpenCase, field: str, value: object) -> None:
    """`field` is a control's name: `option.KEY`, `draft.SIDE`, `pick.SIDE.WRITER`, or `use` or
    `author` with `.SIDE.ENTRY`.
    """
    if not isinstance(value, str):
        raise VerifierError("The change was not understood. Reload the page.")
    value = value.encode(errors="replace").decode()
    kind, key, name = (*field.split("."), "", "")[:3]
    own = case.inputs.get(key)
    entry = own.entries.get(name) if own else None
    if kind == "option" and key in case.settings:
        if value and case.settings[key].values:
            case.settings[key].argument(value)
        case.set_option(key, value.strip())
        return
    if kind == "draft" and own:
        own.draft = value
        return
    if kind == "pick" and own and name in (writers := {handle(w): w for w in own.writers}):
        (own.picks.add if value else own.picks.discard)(writers[name])
        own.version += 1
    elif kind == "use" and entry:
        entry.is_ticked = bool(value)
    elif kind == "author" and own and own.side.names_authors and entry:
        entry.typed = value[:_LONGEST_NAME]
    else:
        raise VerifierError("That is no longer part of this case. Reload the page.")
    case.edited()
