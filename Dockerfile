FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local /usr/local
WORKDIR /source
COPY constraints.txt .
# Empty for the CUDA build of torch, which is the usual one and several GB larger.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN python -m venv /opt/streetscribe \
    && /opt/streetscribe/bin/pip install --no-cache-dir --constraint constraints.txt \
        ${TORCH_INDEX:+--extra-index-url "$TORCH_INDEX"} torch
COPY . .
RUN /opt/streetscribe/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home streetscribe && install --directory --owner streetscribe --mode 700 /data
COPY --from=build /opt/streetscribe /opt/streetscribe
ENV PATH=/opt/streetscribe/bin:$PATH STREETSCRIBE_HOME=/data HF_HOME=/data/hub
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["streetscribe", "serve", "--host", "0.0.0.0"]
