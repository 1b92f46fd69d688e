-- Records are kept as JSON in text columns: DNS data can hold NUL, whose escape jsonb refuses.
-- The columns beside them exist to be searched. "C" collation keeps paging the same in every locale.

-- A writer holds its counter's row lock until it commits, so revisions become visible in order.
create table revisions (
    counter  text primary key,
    revision bigint not null
);
insert into revisions values ('evidence', 0), ('targets', 0);

create table facts (
    key      text collate "C" primary key,
    revision bigint not null,
    dated    text not null
);
create index facts_by_revision on facts (revision);

create table answer_history (
    id         bigint generated always as identity,
    name       text collate "C" not null,
    changed_at timestamptz not null,
    change     text not null,
    primary key (name, id)
);

create table blind_spots (
    vantage text primary key,
    spots   text not null
);

create table targets (
    id     text collate "C" primary key,
    name   text collate "C" not null,
    target text not null
);
create index targets_by_name on targets (name);

create table incidents (
    id          uuid primary key,
    status      text not null check (status in ('open', 'resolved')),
    cause       text not null,
    subject     text not null,
    scope       text,
    severity    text not null,
    vantages    text[] not null,
    labels      text[] not null, -- each as key=value
    opened_at   timestamptz not null,
    open_during tstzrange not null,
    sequence    integer not null, -- of its latest event
    incident    text not null,
    tracking    text not null
);
-- NULLS NOT DISTINCT would say this more plainly, but needs PostgreSQL 15.
create unique index one_open_incident_per_cause
    on incidents (cause, subject, (scope is null), coalesce(scope, '')) where status = 'open';
create index incidents_by_time on incidents (opened_at, id);
create index open_incidents_by_time on incidents (opened_at, id) where status = 'open';
create index incidents_by_cause on incidents (cause, opened_at, id);
create index incidents_by_subject on incidents (subject, opened_at, id);
create index incidents_by_scope on incidents (scope, opened_at, id) where scope is not null;
create index incidents_by_severity on incidents (severity, opened_at, id);
create index incidents_by_vantage on incidents using gin (vantages);
create index incidents_by_label on incidents using gin (labels);
create index incidents_by_period on incidents using gist (open_during);
-- With the usual sample, the planner takes the last hour for thousands of incidents, and passes this index over.
alter table incidents alter open_during set statistics 1000;

create table incident_names (
    incident uuid not null references incidents on delete cascade,
    name     text collate "C" not null,
    primary key (incident, name)
);
create index incidents_by_name on incident_names (name, incident);

create table timeline (
    id       bigint generated always as identity,
    incident uuid not null references incidents on delete cascade,
    delivery uuid unique,
    entry    text not null,
    primary key (incident, id)
);

create table outbox (
    id    bigint generated always as identity,
    topic text not null,
    key   text not null,
    event text, -- null withdraws the key
    primary key (topic, id)
);
