"""Request bodies. They are read here and not by FastAPI for two reasons: parsing a large one would
block the event loop, and an invalid one must still be screened for danger.
"""

import json
from typing import Any

from pydantic import BaseModel
from starlette.datastructures import FormData, UploadFile

from recovered.contract.request import DEFAULT_QUESTION, QUESTION_KEYS
from recovered.errors import InputError
from recovered.intake import Upload
from recovered.intake.json_text import loads

SCHEMAS: dict[str, Any] = {}
"""What `described` has referred to, for the OpenAPI document."""
_STRUCTURED = ("intakeOptions", "stepPlan", "stepToggles", "hints")
_UPLOAD = {
    "type": "object",
    "description": "One person's files, and any other field of the request as text. Objects and "
    "lists are given as JSON.",
    "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}},
}
_REFERENCE = "#/components/schemas/{model}"


def json_object(body: bytes) -> dict[str, Any]:
    try:
        value = loads(body.decode(json.detect_encoding(body), "surrogatepass"))
    except (ValueError, RecursionError):
        raise InputError(
            "Failed to parse JSON: the body is malformed, too deeply nested or not UTF-8; send one "
            "JSON object."
        ) from None
    if not isinstance(value, dict):
        raise InputError("The body is not a JSON object; send the request's fields in one.")
    return value


def _structured(text: str) -> object:
    """What is not JSON stays text, for validation to refuse by name."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def form_request(form: FormData) -> tuple[dict[str, Any], list[Upload] | None]:
    """The request's fields and the files. A field left blank counts as left out."""
    fields: dict[str, Any] = {}
    uploads = []
    for name, value in form.multi_items():
        if isinstance(value, UploadFile):
            uploads.append(Upload(value.filename or "", value.file))
        elif value:
            fields[name] = _structured(value) if name in _STRUCTURED else value
    if fields.keys().isdisjoint(QUESTION_KEYS):
        fields["userPrompt"] = DEFAULT_QUESTION
    return fields, uploads or None


def _reference(model: type[BaseModel]) -> dict[str, str]:
    schema = model.model_json_schema(ref_template=_REFERENCE)
    SCHEMAS.update(schema.pop("$defs", {}) | {model.__name__: schema})
    return {"$ref": _REFERENCE.format(model=model.__name__)}


def described(*models: type[BaseModel], form: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`, for a body that is any of these models."""
    references = [_reference(model) for model in models]
    schema = references[0] if len(references) == 1 else {"anyOf": references}
    content: dict[str, Any] = {"application/json": {"schema": schema}}
    if form:
        content["multipart/form-data"] = {"schema": _UPLOAD}
    return {"requestBody": {"required": True, "content": content}}
