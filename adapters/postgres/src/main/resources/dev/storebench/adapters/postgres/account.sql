CREATE ROLE storebench LOGIN IN ROLE pg_read_all_settings;
ALTER DATABASE postgres OWNER TO storebench;
GRANT pg_checkpoint TO storebench;
