"""The application, put together."""

from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from truetalent.api.gate import Gate
from truetalent.api.openapi import build_openapi
from truetalent.api.problems import handle_framework_error
from truetalent.api.routes import board, jobs, operations, page, plots, predictions, trades
from truetalent.api.service import Service

DESCRIPTION = """Empirical Bayes predictions of batters' and pitchers' rest-of-season lines.

The examples run as they stand. Try `POST /fit` first: it stores the fits that the others use.
`1970` has eight of the eighteen batters in Efron and Morris (1975), and `staff` three invented pitchers."""


def create_app(service: Service) -> FastAPI:
    app = FastAPIOffline(
        title="truetalent",
        version=version("truetalent"),
        description=DESCRIPTION,
        static_url="/docs/assets",
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # Swagger would otherwise send this server's address to its makers' validator.
        swagger_ui_parameters={"validatorUrl": None},
        # Its traces would carry paths and exception messages, which can name fits and players.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError), handle_framework_error),
    )
    app.state.service = service
    # The board's paths would otherwise be read as the names of fits.
    for module in (board, jobs, predictions, trades, plots, operations, page):
        app.include_router(module.router)
    app.mount("/static", page.PageFiles())
    app.add_middleware(predictions.Shortcut)
    app.add_middleware(Gate, service)
    app.openapi = cache(lambda: build_openapi(app))  # type: ignore[method-assign]
    return app
