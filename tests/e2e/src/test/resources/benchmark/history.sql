-- A million incidents over the last 390 days, for timing GET /api/v1/incidents. Run it on a database that the diagnosis
-- service has migrated, with psql or as one JDBC statement. The newest 300 are open, and a service that judges closes
-- them as removed, so start it with PARALLAX_JUDGING=false.
--
-- Values that exist. The lower a number, the more incidents have it.
--   cause    record-missing (1 in 3), resolver-unreachable, lame-delegation, ... domain-suspended (1 in 100),
--            dnssec-ds-mismatch (20 incidents)
--   severity critical, warning, info (resolver-slow only, so info with another cause finds nothing)
--   subject  zone0.example (1 in 13) to zone1999.example; for causes of a vantage, its name
--   scope    Z0 to Z1999, for private-zone-only and record-in-wrong-zone
--   name     svc0.zone0.example (1 in 100) to svc49.zone1999.example; one incident in 20,000 has 600 names
--   vantage  public (2 in 3), cluster-0 to cluster-49, retired (1 in 5 of the oldest quarter, and none since)
--   label    team=team0 to team=team39 (by zone), env=prod (even clusters), env=staging (odd clusters)
-- Common values that never occur together: vantage=cluster-0&label=env=staging, subject=zone0.example&label=team=team1.

set search_path = diagnosis;
set maintenance_work_mem = '512MB';
set jit = off;
select setseed(0.53);

-- Building these afterwards is many times faster than keeping them up.
create temporary table rebuilt as
select 1 as step, format('alter table %s drop constraint %I', conrelid::regclass, conname) as dropping,
       format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as adding
from pg_constraint where conrelid = 'incident_names'::regclass and contype in ('p', 'f')
union all
select 2, format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
from pg_index where indrelid in ('incidents'::regclass, 'incident_names'::regclass) and not indisprimary;

do $$
declare statement text;
begin
    for statement in select dropping from rebuilt order by step loop execute statement; end loop;
end $$;

create temporary table drawn as
select n, gen_random_uuid() as id,
       date_trunc('milliseconds', now() - (1000000 - n) * interval '33.696 seconds') as opened_at,
       -- Most last minutes, and one in 10,000 lasts up to 100 days.
       interval '1 second' * floor(case when n % 10000 = 0 then 8640000 * random() else 30 + 7200 * random() ^ 6 end) as lasted,
       case when n % 50000 = 7 then 'dnssec-ds-mismatch' else
           (array['record-missing', 'resolver-unreachable', 'lame-delegation', 'resolver-slow', 'unexpected-answer',
                  'private-zone-only', 'nameservers-out-of-sync', 'endpoint-failing', 'stale-cache', 'dangling-alias',
                  'record-in-wrong-zone', 'cluster-dns-down', 'negative-cache', 'service-not-ready', 'record-stale',
                  'delegation-mismatch', 'glue-mismatch', 'vantage-silent', 'unexplained', 'domain-suspended']
           )[1 + floor(20 * random() ^ 2.7)] end as cause,
       case when n > 999700 then 1999 - n % 300 else floor(2000 * random() ^ 3)::int end as zone,
       floor(50 * random() ^ 1.5)::int as service,
       case when n % 20000 = 1 then 600 else 1 + floor(4 * random() ^ 6)::int end as name_count,
       case when n > 999700 then n % 50 else floor(50 * random() ^ 2.5)::int end as cluster,
       random() < 0.67 as outside,
       n <= 250000 and random() < 0.2 as retired,
       random() < 0.4 as critical
from generate_series(1, 1000000) as n;

insert into incidents (id, status, cause, subject, scope, severity, vantages, labels, opened_at, open_during,
                       sequence, incident, tracking)
select id, status, cause, subject, scope, severity, vantages, array['env=' || env, 'team=' || team], opened_at,
       tstzrange(opened_at, resolved_at, '[]'), 2,
       concat('{"id":"', id, '","status":"', status, '","cause":"', cause, '","subject":"', subject,
              '","scope":', coalesce('"' || scope || '"', 'null'), ',"severity":"', severity,
              '","confidence":"confirmed","summary":"Names in ', subject, ' do not resolve as they should.","names":',
              case when name_count = 1 then concat('["svc', service, '.zone', zone, '.example"]') else
                  (select to_json(array_agg(concat('svc', service + k, '.zone', zone, '.example')))::text
                   from generate_series(0, least(name_count, 500) - 1) as k) end,
              ',"nameCount":', name_count, ',"vantages":', to_json(vantages),
              ',"evidence":["The example registry lists ns1.dnshost.example and 3 more, and all of them answer REFUSED.",',
              '"At cluster-', cluster, ', the resolver 192.0.2.53 answers SERVFAIL."],',
              '"fix":["Restore the zone at its name servers.","Confirm: `dig +trace NS ', subject, '`"],',
              '"runbook":"docs/causes/', cause, '.md","labels":{"env":["', env, '"],"team":["', team,
              '"]},"openedAt":', to_json(opened_at), ',"updatedAt":', to_json(coalesce(resolved_at, opened_at)),
              case when resolved_at is not null
                  then concat(',"resolvedAt":', to_json(resolved_at), ',"resolution":"recovered"') end, '}'),
       '{"lingers":"PT5M"}'
from (select id, cause, zone, service, name_count, cluster, opened_at,
             case when n > 999700 then 'open' else 'resolved' end as status,
             case when n <= 999700 then least(opened_at + lasted, date_trunc('milliseconds', now())) end as resolved_at,
             case when n <= 999700 and cause in ('resolver-unreachable', 'resolver-slow', 'cluster-dns-down', 'vantage-silent')
                 then 'cluster-' || cluster else 'zone' || zone || '.example' end as subject,
             case when cause in ('private-zone-only', 'record-in-wrong-zone') then 'Z' || zone end as scope,
             case when cause = 'resolver-slow' then 'info' when critical then 'critical' else 'warning' end as severity,
             array_remove(array['cluster-' || cluster, case when outside then 'public' end,
                                case when retired then 'retired' end], null) as vantages,
             case when cluster % 2 = 0 then 'prod' else 'staging' end as env,
             'team' || zone % 40 as team
      from drawn offset 0) as described;

insert into incident_names (incident, name, opened_at)
select id, concat('svc', service + generate_series(0, name_count - 1), '.zone', zone, '.example'), opened_at from drawn;

do $$
declare statement text;
begin
    for statement in select adding from rebuilt order by step loop execute statement; end loop;
end $$;

drop table drawn, rebuilt;
analyze incidents, incident_names;
