"""The samedeal wire protocol: requests, answers, notation and error codes."""

VERSION = 1
MAX_FRAME_BYTES = 8192
