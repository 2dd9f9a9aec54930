# Put POSTGRES_PASSWORD=... in a file named .env beside this one, then:
#
#   docker compose up -d --build
#   docker compose logs server            shows the one-time link that makes the first admin account
#   docker compose up -d --scale worker=3
#
# docs/operations.md has the rest.
name: sudokudb

x-sudokudb: &sudokudb
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  # Uploads are unpacked here, and may be larger than memory.
  volumes: [/tmp]
  depends_on:
    postgres:
      condition: service_healthy
  # Any setting of docs/settings.md can go in .env too, such as SUDOKUDB_BASE_URL.
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgres://sudokudb@postgres:5432/sudokudb?sslmode=disable
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}

services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    stop_grace_period: 1m
    shm_size: 256mb
    command:
      - postgres
      - --shared_buffers=${POSTGRES_SHARED_BUFFERS:-512MB}
      - --max_connections=200
      - --max_wal_size=4GB
      - --random_page_cost=1.1
      - --autovacuum_naptime=10s
      - --client_connection_check_interval=2s
    environment:
      POSTGRES_USER: sudokudb
      POSTGRES_DB: sudokudb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, because the first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sudokudb, --dbname=sudokudb]
      interval: 3s
      timeout: 3s
      retries: 40

  server:
    <<: *sudokudb
    command: [serve, --addr, "0.0.0.0:8080", --no-jobs]
    ports: ["${PUBLISH_ADDR:-127.0.0.1:8080}:8080"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 1m

  worker:
    <<: *sudokudb
    command: [worker]

volumes:
  postgres:
