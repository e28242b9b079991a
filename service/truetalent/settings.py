"""The service's settings, read from TRUETALENT_* variables."""

from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from truetalent.errors import SetupError
from truetalent.limits import MAX_BODY_BYTES, MAX_BYTES_IN_FLIGHT, MAX_PLAYERS


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


CommaSeparated = Annotated[list[str], NoDecode, BeforeValidator(_split)]


def _no_last_slash(path: str) -> str:
    return path.rstrip("/")


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('truetalent', appauthor=False) / 'truetalent.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRUETALENT_", env_ignore_empty=True, frozen=True)

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    api_keys: CommaSeparated = Field([], repr=False)
    forget_keys: bool = False
    allowed_hosts: CommaSeparated = []
    root_path: Annotated[str, Field(pattern=r"^(/[A-Za-z0-9._~-]+)*/?$"), AfterValidator(_no_last_slash)] = ""
    max_players: int = Field(MAX_PLAYERS, ge=1)
    max_body_bytes: int = Field(MAX_BODY_BYTES, ge=1)
    max_bytes_in_flight: int = Field(MAX_BYTES_IN_FLIGHT, ge=1)
    max_queued_jobs: int = Field(1000, ge=1)
    max_job_seconds: float = Field(900, gt=0)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            # Only the name and the rule: the value may be a secret.
            problems = (f"TRUETALENT_{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors())
            raise SetupError("; ".join(problems)) from None
