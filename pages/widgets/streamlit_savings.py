"""Work that Streamlit repeats on every run for no gain. There is no public way to spare it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from streamlit import config
from streamlit.runtime.state import SafeSessionState

_copy_of_session: Callable[[SafeSessionState], dict[str, Any]] = vars(SafeSessionState)["filtered_state"].fget


class SessionView(Mapping[str, Any]):
    """Each list and text field asks for a copy of the whole session, and then looks up one key."""

    def __init__(self, session: SafeSessionState) -> None:
        self.session = session

    def __getitem__(self, key: str) -> Any:
        return self.session[key]

    def __iter__(self) -> Iterator[str]:
        return iter(_copy_of_session(self.session))

    def __len__(self) -> int:
        return len(_copy_of_session(self.session))


def make_savings() -> None:
    SafeSessionState.filtered_state = property(SessionView)  # type: ignore[assignment, method-assign]
    # Each run searches all the options six times for the theme, which a running server never changes.
    config.get_options_for_section = cache(config.get_options_for_section)
