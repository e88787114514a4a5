"""The overview."""

from dashboard.scope import open_page
from dashboard.sections import show_answers
from engine.review.overview import endings

show_answers(open_page("overview", "Overview"), [endings])
