"""The table in the browser. Needs the extra `web`."""

from boardgames.core.optional import require_extra

require_extra("The web table", "web", "markdown_it", "starlette", "uvicorn")
