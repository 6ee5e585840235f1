# Patroni has no official image. This adds it, and etcd, to one of PostgreSQL's on Debian.
# storebench builds it on first use. By hand:
#
#   docker build -t my-patroni --build-arg BASE=postgres:18 - < patroni.Dockerfile

ARG BASE=postgres:18
FROM $BASE

RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      etcd-server patroni python3-etcd \
 && rm -rf /var/lib/apt/lists/*
