"""The settings of config.yaml, some of which an assignment may override."""

from __future__ import annotations

from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, field_validator

Level = Literal["none", "partial", "full"]
LEVELS: tuple[Level, ...] = ("none", "partial", "full")


class Strict(BaseModel):
    """A section of a YAML file: frozen, with no unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )


class Limits(Strict):
    cell_seconds: float = Field(10, gt=0, description="For one cell, or one statement of a module.")
    call_seconds: float = Field(5, gt=0, description="For one call of a student's function.")
    submission_seconds: float = Field(120, gt=0, description="For all cells and calls together.")
    memory_mb: int = Field(1024, ge=64, description="Beyond what Python and the preloaded modules take.")
    output_characters: int = Field(4000, ge=100, le=100_000, description="Printed text kept of one step.")


class LatePolicy(Strict):
    """What late work costs."""

    grace_minutes: float = Field(0, ge=0, le=525_600, description="Added to every deadline.")
    percent_per_day: float = Field(0, ge=0, le=100, description="Of the maximum score, for each day begun.")
    max_percent: float = Field(100, ge=0, le=100, description="The most that lateness can cost.")
    flagged_days: int = Field(1, ge=0, description="The days that Canvas's LATE flag counts as.")


class Config(Strict):
    name: str = ""
    time_zone: str = "UTC"
    limits: Limits = Field(default_factory=Limits)
    min_confinement: Level = "none"
    preload: tuple[str, ...] = ("numpy",)
    late: LatePolicy = Field(default_factory=LatePolicy)

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is not a time zone; use a name such as America/Detroit") from None
        return name
