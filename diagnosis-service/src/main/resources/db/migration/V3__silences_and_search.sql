create table silences (
    id        uuid primary key,
    ends_at   timestamptz not null, -- its until, or when it was ended early
    published boolean not null default true, -- until it is withdrawn from the topic
    silence   text not null
);
create index silences_by_end on silences (published, ends_at);
