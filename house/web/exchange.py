"""What requests carry, and what answers them: JSON, files and faults."""

import io
import json
from typing import Any

from flask import Response, jsonify, request, send_file
from werkzeug.exceptions import HTTPException

from house.errors import InputError, MalformedError


def json_body(part: str | None = None) -> dict[str, Any]:
    """The JSON object that the current request carries: as its body, or as one `part` of a form."""
    try:
        body = json.loads(request.form.get(part, "")) if part else request.get_json(silent=True)
    except (RecursionError, ValueError):
        body = None
    if not isinstance(body, dict):
        sent = f"the form's `{part}`" if part else "application/json"
        raise MalformedError(f"the request must be a JSON object, sent as {sent}")
    return body


def attachment(content: bytes, name: str, media_type: str) -> Response:
    """An answer that the browser saves as a file."""
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name)
    response.content_type = media_type
    return response


def explain_input(error: InputError) -> tuple[Response, int]:
    return jsonify(error=str(error)), 400


def explain_http(error: HTTPException) -> tuple[Response, int]:
    if error.code == 413:
        limit = request.max_content_length
        return jsonify(error=f"That is larger than the limit of {limit:,} bytes."), 413
    return jsonify(error=error.description), error.code or 500
