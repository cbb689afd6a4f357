FROM node:26 AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination=/tmp \
 && npm install --prefix=/opt/bridle --ignore-scripts --no-audit --no-fund /tmp/bridle-*.tgz

FROM node:26-slim
COPY --from=build /opt/bridle/node_modules /opt/bridle/node_modules
ENV PATH=/opt/bridle/node_modules/.bin:$PATH \
    BRIDLE_DATA=/data \
    BRIDLE_CACHE=/tmp/bridle-cache
RUN install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7420/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["bridle"]
CMD ["serve", "--host", "0.0.0.0"]
