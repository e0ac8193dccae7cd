-- Users' databases keep this file's checksum: add a migration rather than changing it.
CREATE TABLE crosscheck_history (
  name              VARCHAR(255) NOT NULL,
  run_id            VARCHAR(255) NOT NULL,
  tool_version      VARCHAR(255) NOT NULL,
  started_at        ${instant} NOT NULL,
  finished_at       ${instant} NOT NULL,
  source_table      VARCHAR(1000),
  target_table      VARCHAR(1000),
  scan_type         VARCHAR(32),
  verdict           VARCHAR(32) NOT NULL,
  total             BIGINT,
  matched           BIGINT,
  different         BIGINT,
  missing_in_target BIGINT,
  extra_in_target   BIGINT,
  duplicate         BIGINT,
  in_flight         BIGINT,
  accuracy          DECIMAL(5, 2),
  cause             VARCHAR(4000) NOT NULL,
  replaced_verdict  VARCHAR(32),
  CONSTRAINT crosscheck_history_key PRIMARY KEY (name, run_id),
  -- Unique in any case; as a constraint, this index is made in the same atomic statement.
  CONSTRAINT crosscheck_history_by_time UNIQUE (name, started_at, run_id)
) ${options};
