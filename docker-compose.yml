name: truetalent

x-truetalent: &truetalent
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  environment:
    TRUETALENT_DATABASE_URL: postgresql://truetalent@db/truetalent
    PGPASSWORD: ${POSTGRES_PASSWORD:-truetalent}
    TRUETALENT_API_KEYS: ${TRUETALENT_API_KEYS:-}
    TRUETALENT_FORGET_KEYS: ${TRUETALENT_FORGET_KEYS:-}
    TRUETALENT_ROOT_PATH: ${TRUETALENT_ROOT_PATH:-}
    TRUETALENT_ALLOWED_HOSTS: api,${TRUETALENT_ALLOWED_HOSTS:-}
    TRUETALENT_MAX_PLAYERS: ${TRUETALENT_MAX_PLAYERS:-}
    TRUETALENT_MAX_BODY_BYTES: ${TRUETALENT_MAX_BODY_BYTES:-}
    TRUETALENT_MAX_BYTES_IN_FLIGHT: ${TRUETALENT_MAX_BYTES_IN_FLIGHT:-}
    TRUETALENT_MAX_QUEUED_JOBS: ${TRUETALENT_MAX_QUEUED_JOBS:-}
    TRUETALENT_MAX_JOB_SECONDS: ${TRUETALENT_MAX_JOB_SECONDS:-}
    TRUETALENT_LOG_LEVEL: ${TRUETALENT_LOG_LEVEL:-}
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  # It publishes no port: only the containers below can reach it.
  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: truetalent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-truetalent}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the volume answers on its socket and then stops.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "truetalent"]
      interval: 2s
      retries: 30

  migrate:
    <<: *truetalent
    command: ["migrate"]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      db:
        condition: service_healthy

  api:
    <<: *truetalent
    # Anonymous only if it has never had keys, and published on loopback alone.
    command: ["serve", "--host", "0.0.0.0", "--workers", "0", "--allow-anonymous"]
    ports:
      - "127.0.0.1:8000:8000"

  # Scale it with `docker compose up --scale worker=4`. /health/ready counts the live ones.
  worker:
    <<: *truetalent
    command: ["worker"]
    healthcheck:
      disable: true

volumes:
  database:
