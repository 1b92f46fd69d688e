-- The newest event taken for each incident. It outlives the incident, so that no replay alerts again.
CREATE TABLE incident (
    id       uuid PRIMARY KEY,
    sequence integer NOT NULL
);

-- Who follows an incident, whatever the routes say later.
CREATE TABLE follower (
    incident uuid NOT NULL REFERENCES incident,
    receiver text NOT NULL,
    -- Whether an alert about the incident has reached the receiver.
    informed boolean NOT NULL DEFAULT false,
    PRIMARY KEY (incident, receiver)
);

-- Alerts not yet delivered or given up.
CREATE TABLE delivery (
    id        uuid PRIMARY KEY,
    position  bigint GENERATED ALWAYS AS IDENTITY,
    incident  uuid NOT NULL,
    receiver  text NOT NULL,
    -- JSON, kept as text because jsonb refuses some strings that DNS data can hold.
    event     text NOT NULL,
    attempts  integer NOT NULL DEFAULT 0,
    queued_at timestamptz NOT NULL,
    -- The next attempt or, during an attempt, the end of its claim.
    due_at    timestamptz NOT NULL,
    FOREIGN KEY (incident, receiver) REFERENCES follower
);
CREATE INDEX delivery_due ON delivery (receiver, due_at, position);
CREATE INDEX delivery_order ON delivery (incident, receiver, position);

-- When a receiver may next be called, by any replica.
CREATE TABLE pace (
    receiver text PRIMARY KEY,
    ready_at timestamptz NOT NULL DEFAULT '-infinity'
);

-- Final results that Kafka does not have yet.
CREATE TABLE result (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event    text NOT NULL
);
