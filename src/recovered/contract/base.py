"""What all wire shapes share."""

from datetime import date
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from recovered.diary import Window
from recovered.errors import InputError


class WireModel(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        populate_by_name=True,
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    def to_wire(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)

    @classmethod
    def taken_from(cls, source: object, **given: Any) -> Self:
        """Each field that is not given is the source's attribute of that name."""
        rest = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls(**rest, **given)

    @classmethod
    def parse(cls, value: object, what: str = "The request") -> Self:
        """Validate a caller's value. The error names the field, and never repeats its content."""
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            reason = first["msg"].removeprefix("Value error, ").rstrip(".")
            place = f" at {field}" if field else ""
            raise InputError(f"{what} is not valid{place}: {reason}.") from None


class DateRange(WireModel):
    start: date
    end: date

    @property
    def window(self) -> Window:
        return Window(self.start, self.end)

    @classmethod
    def of(cls, window: Window | None) -> Self | None:
        return cls(start=window.start, end=window.end) if window else None
