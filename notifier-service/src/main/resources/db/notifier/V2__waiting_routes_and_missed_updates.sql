ALTER TABLE incident
    -- JSON: since when each route with a "for" has matched.
    ADD COLUMN matching_since text,
    -- When the next of those routes will have waited long enough.
    ADD COLUMN route_due_at timestamptz,
    -- The last silence beyond which it has spread.
    ADD COLUMN outgrew uuid;
CREATE INDEX incident_route_due ON incident (route_due_at) WHERE route_due_at IS NOT NULL;

-- Whether the receiver is owed an update that a silence holds back.
ALTER TABLE follower ADD COLUMN missed boolean NOT NULL DEFAULT false;
UPDATE follower SET missed = true WHERE open AND incident IN (SELECT id FROM incident WHERE held_by IS NOT NULL);
