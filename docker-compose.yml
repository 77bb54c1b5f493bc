# docs/deploying.md says how to use this. It has no secrets of its own: they come from `.env`.
name: streetscribe

x-streetscribe: &streetscribe
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://streetscribe:${POSTGRES_PASSWORD:?see docs/deploying.md}@postgres:5432/streetscribe
    REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/deploying.md}@redis:6379/0
    STREETSCRIBE_S3_URL: http://streetscribe:${S3_SECRET:?see docs/deploying.md}@s3:8333/streetscribe
    STREETSCRIBE_SECRET_KEY: ${STREETSCRIBE_SECRET_KEY:?see docs/deploying.md}
    STREETSCRIBE_URL: ${STREETSCRIBE_URL:-http://localhost:8000}
    STREETSCRIBE_LOG_FORMAT: json
    STREETSCRIBE_METRICS_TOKEN:
    STREETSCRIBE_MODELS:
    STREETSCRIBE_PRETRAINED:
    STREETSCRIBE_SMTP_URL:
    STREETSCRIBE_MAIL_FROM:
    HF_ENDPOINT:
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    s3: { condition: service_healthy }
  healthcheck:
    test: [CMD, streetscribe, ready]
    interval: 60s
    timeout: 30s
    start_period: 60s

services:
  web:
    <<: *streetscribe
    command: [streetscribe, serve, --web-only, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *streetscribe
    # Beside the GPU worker, set WORKER_QUEUES=default.
    command: [streetscribe, worker, --queues, "${WORKER_QUEUES:-default,predict,train}"]
    volumes: ["worker:/data"]

  gpu-worker:
    <<: *streetscribe
    profiles: [gpu]
    build: { context: ., args: { TORCH_INDEX: "" } }
    command: [streetscribe, worker, --queues, "predict,train"]
    volumes: ["gpu-worker:/data"]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

  beat:
    <<: *streetscribe
    command: [streetscribe, beat]
    volumes: ["beat:/data"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=1GB, -c, work_mem=32MB]
    shm_size: 1gb
    environment:
      POSTGRES_USER: streetscribe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploying.md}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, streetscribe]
      interval: 5s
      start_period: 60s

  # It only carries the names of jobs, which the sweep sends again, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?see docs/deploying.md}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/deploying.md}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Its filer and volumes ask for no secret, so they stay on the container's loopback.
    command: >-
      server -dir=/data -ip=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.iam=false -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: streetscribe
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?see docs/deploying.md}
    volumes: ["s3:/data"]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s

volumes:
  web:
  worker:
  gpu-worker:
  beat:
  postgres:
  s3:
