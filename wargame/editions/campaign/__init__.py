"""What the editions' campaigns share. Each edition's own rules are its `Course`."""

from typing import Any

from wargame.editions import part
from wargame.editions.campaign.course import Course


def course(edition: str) -> Course[Any, Any]:
    found: Course[Any, Any] = part(edition, "campaign").COURSE
    return found
