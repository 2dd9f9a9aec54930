FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /sudokudb ./cmd/sudokudb

FROM alpine:3.22
# The client is for backup and restore. Keep its version in step with docker-compose.yml.
RUN apk add --no-cache postgresql17-client && adduser -D -u 10001 sudokudb
COPY --from=build /sudokudb /usr/local/bin/sudokudb
USER 10001
WORKDIR /home/sudokudb
# The image holds no Postgres server and should not fetch one: it needs DATABASE_URL.
ENV SUDOKUDB_POSTGRES_MIRROR=off
EXPOSE 8080
ENTRYPOINT ["sudokudb"]
CMD ["serve", "--addr", "0.0.0.0:8080"]
