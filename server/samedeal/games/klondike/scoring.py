"""Points. They never decide a rank."""

TO_FOUNDATION = 10
WASTE_TO_COLUMN = 5
TURNED_UP = 5
OFF_FOUNDATION = -15


def for_turning_over(draw: int, entering_pass: int) -> int:
    if draw == 1:
        return -100
    return -20 if entering_pass >= 4 else 0


def vegas(home: int) -> int:
    return 5 * home - 52


def timed(points: int, elapsed_ms: int, won: bool) -> int:
    bonus = 700_000 // (elapsed_ms // 1000) if won and elapsed_ms > 30_000 else 0
    return max(0, points - 2 * (elapsed_ms // 10_000)) + bonus
