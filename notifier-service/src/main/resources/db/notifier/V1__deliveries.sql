-- The newest event taken for each incident. It outlives the incident, so that no replay alerts again.
CREATE TABLE incident (
    id          uuid PRIMARY KEY,
    sequence    integer NOT NULL,
    -- JSON, kept as text because jsonb refuses some strings that DNS data can hold.
    event       text NOT NULL,
    -- By the clock of diagnosis.
    happened_at timestamptz NOT NULL,
    -- When its resolution was taken.
    closed_at   timestamptz,
    -- The silence that holds back an opening or an update.
    held_by     uuid,
    -- Open, critical and not acknowledged.
    pressing    boolean NOT NULL DEFAULT false,
    -- The last announcement or reminder.
    told_at     timestamptz NOT NULL DEFAULT 'epoch'
);
CREATE INDEX incident_held ON incident (held_by) WHERE held_by IS NOT NULL;
CREATE INDEX incident_pressing ON incident (told_at) WHERE pressing;
CREATE INDEX incident_closed ON incident (closed_at) WHERE closed_at IS NOT NULL;

-- Who follows an incident, whatever the routes say later.
CREATE TABLE follower (
    incident    uuid NOT NULL REFERENCES incident ON DELETE CASCADE,
    receiver    text NOT NULL,
    -- The last change queued for the receiver, and whether the incident was open after it.
    alert       text NOT NULL,
    open        boolean NOT NULL,
    changed_at  timestamptz NOT NULL,
    repeated_at timestamptz NOT NULL,
    -- Whether, by the alerts that have reached the receiver, the incident is open.
    informed    boolean NOT NULL DEFAULT false,
    -- What the channel keeps from one alert to the next, such as a Slack thread.
    receipt     text,
    PRIMARY KEY (incident, receiver)
);
CREATE INDEX follower_open ON follower (receiver) WHERE open;
CREATE INDEX follower_changed ON follower (receiver, changed_at);

-- Alerts not yet delivered or given up.
CREATE TABLE delivery (
    id        uuid PRIMARY KEY,
    position  bigint GENERATED ALWAYS AS IDENTITY,
    incident  uuid NOT NULL,
    receiver  text NOT NULL,
    alert     text NOT NULL,
    purpose   text NOT NULL CHECK (purpose IN ('news', 'reminder', 'repeat')),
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
    receiver    text PRIMARY KEY,
    ready_at    timestamptz NOT NULL DEFAULT '-infinity',
    -- When its allowance of separate messages is whole again.
    spent_until timestamptz NOT NULL DEFAULT 'epoch'
);

-- Final results that Kafka does not have yet.
CREATE TABLE result (
    position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    event    text NOT NULL
);

-- One row: the time of the newest event whose incident has been pruned.
CREATE TABLE pruning (reached timestamptz NOT NULL);
INSERT INTO pruning VALUES ('-infinity');

-- One row: when any replica last called the heartbeat URL.
CREATE TABLE heartbeat (called_at timestamptz NOT NULL);
INSERT INTO heartbeat VALUES ('-infinity');
