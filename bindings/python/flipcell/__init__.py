"""Terminal mascots, banners and sprite animations, with exact exports."""

from ._error import Error
from ._inline import Inline
from ._native import Frame, Show, open, text

__all__ = ["Error", "Frame", "Inline", "Show", "open", "text"]
