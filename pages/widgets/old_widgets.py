"""Streamlit keeps a record of every widget that a visitor was ever shown, with no public way to drop one.

A record holds the widget's callback, and so whatever that refers to: an old exercise, or a whole old table.
"""

import re

from streamlit.runtime.scriptrunner import get_script_run_ctx

_EVENTS_OF = re.compile(r".*(\$\$ID-.*)__events")  # a component has a second record, named after its first


def forget_old_widgets() -> None:
    """At the end of a run. Those of the run before stay too, since the browser may yet report on them."""
    context = get_script_run_ctx()
    assert context is not None
    with context.session_state._lock:
        state = context.session_state._state
        records, keys = state._new_widget_state.widget_metadata, state._key_id_mapper
        recent = {*context.shared.widget_ids_this_run.snapshot(), *state._keys()}
        for old in records.keys() - recent:
            if (events := _EVENTS_OF.fullmatch(old)) and events[1] in recent:
                continue
            del records[old]
            key = keys.id_key_mapping.pop(old, None)
            if key is not None and keys.get_id_from_key(key) == old:
                del keys._key_id_mapping[key]
