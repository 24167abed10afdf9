"""Marginlab's labs and lessons as notebook widgets. All computing is done in the browser."""

from ._lab import Lab, show
from ._lesson import Lesson, lesson
from ._static import LABS, LESSONS

__all__ = ["LABS", "LESSONS", "Lab", "Lesson", "lesson", "show"]
