-- Any replica may receive a probe's answer to a check on demand. It waits here for the replica that asked.
create table check_parts (
    id          bigint generated always as identity primary key,
    check_id    uuid not null,
    received_at timestamptz not null,
    part        text not null
);
create index check_parts_by_check on check_parts (check_id);
