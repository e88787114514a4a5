"""Whether a power or a seat is favoured."""

from dashboard.review.views import show_view

show_view("powers", "Powers", partly=True)
