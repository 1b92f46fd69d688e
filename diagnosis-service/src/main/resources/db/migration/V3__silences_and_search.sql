create table silences (
    id        uuid primary key,
    ends_at   timestamptz not null, -- its until, or when it was ended early
    published boolean not null default true, -- until it is withdrawn from the topic
    silence   text not null
);
create index silences_by_end on silences (published, ends_at);

create index answer_history_by_time on answer_history (changed_at);

-- One index answers any combination of filters, a week at a time. IncidentSearch says why.
create function week_of(moment timestamptz) returns integer language sql immutable parallel safe
    as $$ select floor(date_part('epoch', moment - timestamptz 'epoch') / 604800)::integer $$;
create function traits(cause text, severity text, subject text, scope text) returns text[]
    language sql immutable parallel safe
    as $$ select array['cause=' || cause, 'severity=' || severity, 'subject=' || subject, 'scope=' || scope] $$;
drop index incidents_by_cause, incidents_by_scope, incidents_by_vantage, incidents_by_label;
-- A list of pending entries would be read through once for every week.
create index incidents_by_week on incidents
    using gin ((array[week_of(opened_at)]), traits(cause, severity, subject, scope), vantages, labels)
    with (fastupdate = off);

-- With a copy of the incident's time, a name's incidents can be read newest first.
alter table incident_names add opened_at timestamptz;
update incident_names set opened_at = incidents.opened_at from incidents where incidents.id = incident_names.incident;
alter table incident_names alter opened_at set not null;
create function copy_opened_at() returns trigger language plpgsql as $$
begin
    new.opened_at := (select opened_at from incidents where id = new.incident);
    return new;
end $$;
create trigger copy_opened_at before insert on incident_names
    for each row when (new.opened_at is null) execute function copy_opened_at();
drop index incidents_by_name;
create index incidents_by_name on incident_names (name, opened_at, incident);
