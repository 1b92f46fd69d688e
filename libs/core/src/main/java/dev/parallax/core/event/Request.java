package dev.parallax.core.event;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** "Look at these now." Every probe reads it, and does its own vantages' tasks unless it has expired. */
public record Request(UUID id, Instant issuedAt, Instant expiresAt, List<Task> tasks) {}
