"""An exam as a question bank for Moodle or Canvas."""
