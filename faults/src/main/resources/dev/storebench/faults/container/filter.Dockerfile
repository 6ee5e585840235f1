# Runs beside each node under network faults, to drop packets in that node's network namespace.

ARG BASE=alpine:3
FROM $BASE

RUN apk add --no-cache nftables
