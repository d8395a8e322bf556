"""What a player's losses have in common, worked out in the solver's spare time."""

from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.insights.service import Insights
from samedeal.settings import Settings


def feature(insights: Insights, settings: Settings) -> Feature:
    return Feature(
        handlers=[insights],
        pages=[Page("insights", "/me/insights/{challenge}", "A solitaire player")],
        jobs=[Job(insights.work, every_s=1, is_slow=True)] if settings.spare_time else [],
    )
