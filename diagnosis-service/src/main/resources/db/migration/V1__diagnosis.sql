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
create index answer_history_by_time on answer_history (changed_at);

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
create index incidents_by_subject on incidents (subject, opened_at, id);
create index incidents_by_severity on incidents (severity, opened_at, id);
create index incidents_by_period on incidents using gist (open_during);
-- With the usual sample, the planner takes the last hour for thousands of incidents, and passes this index over.
alter table incidents alter open_during set statistics 1000;

-- One index answers any combination of filters, a week at a time. IncidentSearch says why.
create function week_of(moment timestamptz) returns integer language sql immutable parallel safe
    as $$ select floor(date_part('epoch', moment - timestamptz 'epoch') / 604800)::integer $$;
create function traits(cause text, severity text, subject text, scope text) returns text[]
    language sql immutable parallel safe
    as $$ select array['cause=' || cause, 'severity=' || severity, 'subject=' || subject, 'scope=' || scope] $$;
-- A list of pending entries would be read through once for every week.
create index incidents_by_week on incidents
    using gin ((array[week_of(opened_at)]), traits(cause, severity, subject, scope), vantages, labels)
    with (fastupdate = off);

create table incident_names (
    incident  uuid not null references incidents on delete cascade,
    name      text collate "C" not null,
    opened_at timestamptz not null, -- a copy of the incident's, so that a name's incidents can be read newest first
    primary key (incident, name)
);
create index incidents_by_name on incident_names (name, opened_at, incident);
create function copy_opened_at() returns trigger language plpgsql as $$
begin
    new.opened_at := (select opened_at from incidents where id = new.incident);
    return new;
end $$;
create trigger copy_opened_at before insert on incident_names
    for each row when (new.opened_at is null) execute function copy_opened_at();

create table timeline (
    id       bigint generated always as identity,
    incident uuid not null references incidents on delete cascade,
    delivery uuid unique,
    entry    text not null,
    primary key (incident, id)
);

create table silences (
    id        uuid primary key,
    ends_at   timestamptz not null, -- its until, or when it was ended early
    published boolean not null default true, -- until it is withdrawn from the topic
    silence   text not null
);
create index silences_by_end on silences (published, ends_at);

create table outbox (
    id    bigint generated always as identity,
    topic text not null,
    key   text not null,
    event text, -- null withdraws the key
    primary key (topic, id)
);

-- One replica judges at a time. It renews this lease under the row's lock, in the transaction that writes incidents.
create table judge (
    only_row boolean primary key default true check (only_row),
    holder   uuid,
    until    timestamptz not null
);
insert into judge (until) values ('-infinity');

-- Any replica may receive a probe's answer to a check on demand. It waits here for the replica that asked.
create table check_parts (
    id          bigint generated always as identity primary key,
    check_id    uuid not null,
    received_at timestamptz not null,
    part        text not null
);
create index check_parts_by_check on check_parts (check_id);
