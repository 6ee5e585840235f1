scope: storebench
name: {name}

restapi:
  listen: {address}:{api_port}
  connect_address: {address}:{api_port}
  authentication: {username: patroni, password: '{password}'}

etcd3:
  host: {etcd}
  username: root
  password: '{password}'

# A watchdog would reset the machine when a node is frozen.
watchdog:
  mode: 'off'
  # With any other margin, a short ttl gets a warning in every loop.
  safety_margin: -1

bootstrap:
  initdb:
    - locale: C
    - encoding: UTF8
    - auth: scram-sha-256
  post_bootstrap: psql --no-psqlrc --quiet --file=account.sql
  dcs:
    ttl: {ttl}
    loop_wait: {loop_wait}
    retry_timeout: {retry_timeout}
    synchronous_mode: {synchronous}
    # Otherwise a primary that has lost its standbys acknowledges writes alone.
    synchronous_mode_strict: {synchronous}
    synchronous_node_count: {standbys}
    # Permanent, so that the log that a node needs is kept however long it is down.
    slots: {{slots}}
    postgresql:
      use_pg_rewind: true
      remove_data_directory_on_rewind_failure: true
      parameters: {{parameters}}

postgresql:
  listen: {address}:{port}
  connect_address: {address}:{port}
  data_dir: data
  # PostgreSQL reads this file itself. Patroni would drop the parameters that it does not know.
  custom_conf: ../postgresql.conf
  pgpass: pgpass
  basebackup:
    checkpoint: fast
  authentication:
    superuser: {username: postgres, password: '{password}'}
    replication: {username: replicator, password: '{password}'}
  # The method md5 uses SCRAM wherever the password is stored for it.
  pg_hba:
    - host postgres storebench all trust
    - host all postgres all md5
    - host replication replicator all md5
