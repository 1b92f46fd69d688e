-- When a silence covered the whole of an incident, whether or not it was in force by then.
create table silence_covers (
    incident uuid not null references incidents on delete cascade,
    silence  uuid not null references silences on delete cascade,
    since    timestamptz not null,
    until    timestamptz, -- when the incident closed or changed beyond the silence
    closed   boolean not null default false -- which of the two it was
);
create index silence_covers_by_incident on silence_covers (incident);
create index silence_covers_by_silence on silence_covers (silence);
create unique index silence_covers_ongoing on silence_covers (incident, silence) where until is null;
