# The hall on http://localhost:8000, Grafana on :3000 and Prometheus on :9090.
# It needs the three secrets in deploy/.env, as docs/operations.md shows.
name: letterhall

x-environment: &environment
  LETTERHALL_HOST: 0.0.0.0
  LETTERHALL_METRICS_HOST: 0.0.0.0
  LETTERHALL_METRICS_PORT: "9464"
  LETTERHALL_SERVICE_TOKEN: ${SERVICE_TOKEN:?put it in deploy/.env}
  LETTERHALL_LEXICON_ADDRESS: lexicon:50051
  LETTERHALL_GAME_ADDRESS: game:50052
  LETTERHALL_AI_ADDRESS: ai:50053

x-service: &service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment: *environment
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  lexicon:
    <<: *service
    command: [run, lexicon]
    volumes: ["word-lists:/data"]

  game:
    <<: *service
    command: [run, game]
    environment:
      <<: *environment
      LETTERHALL_DATABASE_URL: postgresql://letterhall:${DATABASE_PASSWORD:?put it in deploy/.env}@postgres:5432/letterhall
      LETTERHALL_SMTP_URL: ${SMTP_URL:-}
      LETTERHALL_PUBLIC_URL: ${PUBLIC_URL:-}
      LETTERHALL_MAIL_FROM: ${MAIL_FROM:-}
    depends_on:
      postgres:
        condition: service_healthy

  ai:
    <<: *service
    command: [run, ai]
    volumes: ["ai-cache:/data"]

  web:
    <<: *service
    command: [run, web]
    ports: ["8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: letterhall
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?put it in deploy/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=letterhall]
      interval: 2s
      start_period: 60s

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics:/prometheus

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?put it in deploy/.env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/letterhall.json
    volumes:
      - ./monitoring/grafana/datasource.yml:/etc/grafana/provisioning/datasources/letterhall.yml:ro
      - ./monitoring/grafana/provider.yml:/etc/grafana/provisioning/dashboards/letterhall.yml:ro
      - ./monitoring/grafana/dashboard.json:/etc/grafana/dashboards/letterhall.json:ro

volumes:
  ai-cache:
  database:
  metrics:
  word-lists:
