"""The table in the browser. Needs the extra `web`."""

from boardgames.core.errors import require_extra

require_extra("The web table", "web", "starlette", "uvicorn")
