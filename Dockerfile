FROM debian:bookworm-slim AS build
WORKDIR /src
# The toolchain is a layer of its own, so a change to the sources does not install it again.
COPY scripts/packages.sh scripts/
RUN bash -c 'set -e; source scripts/packages.sh; need build'
COPY . .
RUN ./run build && strip build/release/sandlot

FROM debian:bookworm-slim
RUN apt-get update -q \
 && apt-get install -q -y --no-install-recommends \
      ca-certificates libbox2d2 libbson-1.0-0 libbz2-1.0 libgif7 libhwy1 libpng16-16 libpq5 \
      libprometheus-cpp-core1.0 libsodium23 libspdlog1.10 libsqlite3-0 libssl3 libtomlplusplus3 \
      libminizip1 libutf8proc2 libzstd1 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin sandlot \
 && install -d -o sandlot -g sandlot /data
COPY --from=build /src/build/release/sandlot /usr/local/bin/sandlot
# Without --chmod it would keep the checkout's mode, which may let only its owner read it.
COPY --chmod=755 scripts/healthcheck /usr/local/bin/healthcheck
USER 10001
# Until it is told where its port is published, the server prints localhost and that same port.
ENV SANDLOT_DATA=/data SANDLOT_PORT=8080 SANDLOT_PUBLISHED_AT=0.0.0.0
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["healthcheck"]
ENTRYPOINT ["sandlot"]
CMD ["serve"]
