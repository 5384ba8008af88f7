"""What stands in for Streamlit's own work must give the same answers."""

from streamlit.testing.v1 import AppTest

from pages.widgets.streamlit_savings import SessionView


def test_the_view_of_a_session_holds_what_streamlits_copy_does():
    app = AppTest.from_string("from app import main; main()").run()
    session = app.session_state._state
    view, copy = SessionView(session), session.filtered_state
    assert "table_picker" in copy and "no such key" not in view
    assert (dict(view), len(view)) == (copy, len(copy))
