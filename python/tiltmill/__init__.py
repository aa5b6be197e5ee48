"""A batch solver for two grid puzzles: marbles (Baekjoon 13460) and coins (Baekjoon 16197)."""

from ._native import __version__ as __version__
