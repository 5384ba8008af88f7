"""Streamlit's own text is English only. This is what pages/assets/streamlit_words.js shows in its place."""

from functools import cache

from core.text import _

_NAME, _LOW, _HIGH = "{name}", "{low}", "{high}"  # filled in by the browser, from Streamlit's sentence
_LOST = _(
    "TreeTrace does not answer. Check the network, and that it is still running. "
    "This page carries on when it is back."
)

# Under each CSS selector, Streamlit's English and our words. A visitor's own "Open" or "Dark" is elsewhere.
WORDS = {
    '[data-testid="stSkipToContent"]': {"Skip to main content": _("Skip to the page")},
    '[data-testid="stMainMenu"], [data-testid="stMainMenuPopover"]': {
        "Main menu": _("Main menu"),
        "Theme": _("Choose the theme"),
        "System": _("System theme"),
        "Light": _("Light theme"),
        "Dark": _("Dark theme"),
        "About": _("About TreeTrace"),
        "Made with Streamlit v": _("Made with Streamlit v"),
        "Copy version to clipboard": _("Copy the text"),
    },
    '.stDialog [role="dialog"]': {
        "About": _("About TreeTrace"),
        "Close": _("Close"),
        "Page not found": _("There is no such page"),
        "{name} Running the app's main page.": _(
            "This is the first page instead. The top bar leads to the rest."
        ),
        "Connection error": _("The connection is lost"),
        "Is Streamlit still running?{name}": _LOST,
        "Streamlit server is not responding.{name}": _LOST,
        "Connection timed out.": _LOST,
        "Connection failed with status {name}": _LOST,
    },
    ".stSelectbox button, .stMultiSelect button, .stNumberInput button, .stTextInput button": {
        "Open": _("Show the options"),
        "Clear value": _("Empty the field"),
        "Clear entry": _("Empty the field"),
        "Clear all": _("Empty the field"),
        "Remove {name}": _("Remove {name}", name=_NAME),
        "Increment": _("Increment"),
        "Decrement": _("Decrement"),
    },
    ".stSelectbox input, .stMultiSelect input": {
        "Choose an option": _("Choose…"),
        "Choose options": _("Choose…"),
        "Choose or add an option": _("Choose or type…"),
        "No options to select": _("Nothing to choose"),
    },
    '[role="listbox"], .stMultiSelect': {
        "Selectbox options": _("The options"),
        "Multiselect options": _("The options"),
        "Selected values": _("What is chosen"),
        "You can only select up to {name} option{rest}": _("At most {name}. Remove one first.", name=_NAME),
    },
    '[role="listbox"][data-empty]': {"No results": _("Nothing matches")},
    '[role="log"]': {"{name} option{rest} available.": _("Options to choose from: {name}", name=_NAME)},
    '[role="option"][data-key^="__"]': {
        "Select all": _("Select all"),
        "Select {name} matches": _("Select these {name}", name=_NAME),
        "Add: {name}": _("Add: {name}", name=_NAME),
    },
    '[data-testid="InputInstructions"]': {
        "Press Enter to {name}": _("Press Enter when done"),
        "Press {name}+Enter to {rest}": _("Press {name}+Enter when done", name=_NAME),
    },
    '.stNumberInput, [role="tooltip"]': {
        "{start}Number is outside {rest} between {low} and {high}.": _(
            "Give a number from {low} to {high}.", low=_LOW, high=_HIGH
        ),
        "{start}Number is below {rest} equal to {low}.": _("Give a number of at least {low}.", low=_LOW),
        "{start}Number is above {rest} equal to {high}.": _("Give a number of at most {high}.", high=_HIGH),
    },
    'button[tabindex="-1"][aria-label]:empty': {"Dismiss": _("Close")},
    ".stTooltipIcon button": {"Help for {name}": _("Help for {name}", name=_NAME), "Help": _("Help")},
    '[data-testid="stFileUploaderDropzone"], [role="tooltip"]': {
        "file upload": _("Choose a file"),
        "add icon": _("Choose a file"),
        "Error: ": _("Refused: "),
        "Upload": _("Upload"),
        "Add files": _("Choose a file"),
        "Drag and drop {name} here": _("Drop the file here"),
        "{name}B per file": _("Up to {name}B", name=_NAME),
        "File must be {name} or smaller.": _("The file is too large. The limit is {name}.", name=_NAME),
        "{name} files are not allowed.": _("This kind of file cannot be read here."),
        "Only one file is allowed.": _("Give one file at a time."),
        "Remove {name}": _("Remove {name}", name=_NAME),
        "Cancel upload of {name}": _("Remove {name}", name=_NAME),
    },
    '[data-testid="stElementToolbar"], .stCode button, [role="tooltip"]': {
        "Fullscreen": _("Fill the window"),
        "Close fullscreen": _("Close"),
        "Copy to clipboard": _("Copy the text"),
        "Copied": _("Copied"),
    },
}


@cache
def said_in(language: str) -> tuple[tuple[str, dict[str, str]], ...]:
    return tuple(
        (selector, {english: ours.to(language) for english, ours in words.items()})
        for selector, words in WORDS.items()
    )
