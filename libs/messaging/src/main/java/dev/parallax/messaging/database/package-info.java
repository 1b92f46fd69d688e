/** Notices PostgreSQL's outages. It may use {@code worker}. */
package dev.parallax.messaging.database;
