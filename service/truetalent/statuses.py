"""The HTTP status of each error, for the server that sends it and the client that raises it again."""

from truetalent import errors

STATUS_OF: dict[type[errors.TruetalentError], int] = {
    errors.HostNotAllowedError: 400,
    errors.UnauthorizedError: 401,
    errors.ForeignOriginError: 403,
    errors.NotFoundError: 404,
    errors.NotReadyError: 409,
    errors.TooLargeError: 413,
    errors.UnsupportedTypeError: 415,
    errors.InvalidInputError: 422,
    errors.QueueFullError: 429,
    errors.UnavailableError: 503,
}
