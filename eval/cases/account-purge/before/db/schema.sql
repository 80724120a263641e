CREATE TABLE accounts (
  id bigserial PRIMARY KEY,
  email text NOT NULL UNIQUE,
  closed_at timestamptz
);

CREATE TABLE legal_holds (
  id bigserial PRIMARY KEY,
  -- A hold is on an account or on a domain.
  account_id bigint REFERENCES accounts,
  domain text,
  CHECK ((account_id IS NULL) <> (domain IS NULL))
);
