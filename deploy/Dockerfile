# From the repository's root: docker build -f deploy/Dockerfile -t letterhall:0.1.0 .
FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends g++ && pip install uv
ENV UV_PROJECT_ENVIRONMENT=/opt/letterhall UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY CMakeLists.txt LICENSE README.md ./
COPY cli cli
COPY src src
COPY services services
COPY web web
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home letterhall && install -d -o letterhall /data
COPY --from=build /opt/letterhall /opt/letterhall
ENV PATH=/opt/letterhall/bin:$PATH LETTERHALL_DATA_DIR=/data
USER 10001
EXPOSE 8000
ENTRYPOINT ["letterhall"]
CMD ["serve", "--host", "0.0.0.0"]
